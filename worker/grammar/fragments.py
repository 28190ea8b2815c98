"""Whether words with no full stop make a clause. The tagger slips on fragments, so it is checked."""

from worker.extract.blocks import GAP
from worker.german.word_set import word_set
from worker.parse.sentence import ParsedSentence, Token

_SUBJECTS = word_set("ich du er sie es wir ihr man")
_OBJECT_STARTS = word_set("""
    den die das einen eine ein dein deine deinen euer eure euren dich dir euch mir mich uns bitte alle
""")
_SUBORDINATING = frozenset({"KOUS", "PRELS", "PRELAT"})
_ASKING = frozenset({"PWS", "PWAV", "PWAT"})
_LONG = 12


def is_sentence(tree: ParsedSentence, needs: str | None) -> bool:
    """Whether the parse shows what segmentation asked for."""
    return needs is None or (has_verb(tree) if needs == "verb" else has_main_clause(tree))


def has_verb(sentence: ParsedSentence) -> bool:
    """For what has a full stop, where little evidence is enough."""
    words = [token for token in sentence.tokens if token.is_word]
    return (
        GAP in sentence.text
        or any(token.tag.startswith("V") or token.form.lower() in _SUBJECTS for token in words)
        or bool(words and _is_command(words))
    )


def has_main_clause(sentence: ParsedSentence) -> bool:
    """'Ich heiße Anna' and 'Komm her' have one; 'Was Sie brauchen', 'Texte lesen' and 'ich gehe' do not."""
    words = [token for token in sentence.tokens if token.is_word or token.form == GAP]
    if len(words) < 2:
        return False
    # In lower case it is more likely a verb's forms or the rest of a sentence above a list.
    if words[0].form.islower() and len(words) < (4 if words[0].form in _SUBJECTS else 7):
        return False
    if _is_command(words) or _starts_with_subject(words):
        return True
    finite = [token for token in words[1:] if token.tag.endswith(("FIN", "IMP")) and token.form.islower()]
    if len(words) >= _LONG:
        return bool(finite) or GAP in sentence.text
    if not finite:
        return any(word.form == GAP for word in words) and any(word.form in _SUBJECTS for word in words)
    verb = finite[0]
    before = words[: words.index(verb)]
    # With the verb last, it is a subordinate clause or an infinitive, unless a main clause follows.
    asks = before[0].tag in _ASKING and verb is words[-1] and len(before) > 1
    if asks or any(token.tag in _SUBORDINATING for token in before):
        return len(finite) > 1
    if verb is words[-1] and verb.form.endswith("n"):
        return len(before) <= 3 and before[0].tag in ("ART", "PPOSAT") and _has_subject(sentence)
    return _has_subject(sentence) or any(word.form.lower() in _SUBJECTS or word.form == GAP for word in words)


def _has_subject(sentence: ParsedSentence) -> bool:
    return any(token.relation.startswith(("nsubj", "csubj", "expl")) for token in sentence.tokens)


def _starts_with_subject(words: list[Token]) -> bool:
    second = words[1]
    if words[0].form in ("Mir", "Dir", "Uns", "Ihm") and second.form in ("ist", "war", "wird"):
        return True  # 'Mir ist kalt' needs no subject.
    could_be_verb = second.form == GAP or (second.form.islower() and second.form.endswith(("e", "t", "n")))
    is_pronoun = words[0].form in ("Ich", "Du", "Er", "Wir", "Man")
    return is_pronoun and could_be_verb and not second.tag.startswith(("AP", "ART", "KO", "ADV"))


def _is_command(words: list[Token]) -> bool:
    """Or a question that starts with its verb: 'Lesen Sie', 'Kommst du', 'Male ein Bild'."""
    if any(word.tag.endswith("IMP") for word in words[:2]):
        return True
    first = words[0]
    if len(words) < 2 or not first.form[0].isupper() or not first.tag.startswith(("V", "N", "ADJ", "FM")):
        return False
    second = words[1]
    if second.index != first.index + 1:
        return False
    if second.form == "Sie":
        return first.form.endswith("n") or first.tag.endswith("FIN")
    if second.form in _SUBJECTS:
        return first.tag.startswith("V") or first.form.endswith("st")
    return second.form in _OBJECT_STARTS and not first.form.endswith("en") and first.tag != "NE"
