"""Long lists of words and tags, written without quotes and commas."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
