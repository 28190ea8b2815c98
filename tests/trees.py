"""Parses written into a test, so that it needs no parser."""

from worker.parse.sentence import ParsedSentence, Token


def tree(rows):
    """One token a line: form, lemma, UPOS, STTS tag, head (from 1; 0 is the root), relation, [morphology]."""
    tokens, start = [], 0
    for index, row in enumerate(rows.strip().splitlines()):
        form, lemma, upos, tag, head, relation, *features = row.split()
        morph = dict(pair.split("=") for pair in features[0].split("|")) if features else {}
        is_word = any(character.isalnum() for character in form)
        end = start + len(form)
        tokens.append(
            Token(index, form, lemma, upos, tag, morph, int(head) - 1, relation, start, end, is_word)
        )
        start = end + 1
    return ParsedSentence(" ".join(token.form for token in tokens), tokens)
