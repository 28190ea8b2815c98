"""Whether a passage is German."""

import pycld2


def is_foreign(text: str) -> bool:
    reliable, _, guesses = pycld2.detect(text, isPlainText=True)
    return bool(reliable) and all(guess[1] != "de" for guess in guesses)
