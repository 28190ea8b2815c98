"""UD trees from Stanza or a file, brought into the shape that our own trees have."""

from collections.abc import Sequence

from worker.german.tags import UPOS, morphology, stts_tag
from worker.parse.sentence import ROOT, ParsedSentence, Token
from worker.segment.tokens import Span, token_spans


def token(
    index: int, text: str, span: Span, *, lemma: str | None, upos: str | None, xpos: str | None,
    features: str | None, head: int, relation: str,
) -> Token:  # fmt: skip
    """`head` counts from 1. The words of a contraction all have its span."""
    form, morph = text[slice(*span)], morphology(features or "")
    tag = stts_tag(xpos, upos, morph, form, relation)
    is_word = any(map(str.isalnum, form))
    relation = "root" if head == 0 else "dep" if relation == "root" else relation
    return Token(
        index, form, lemma or form, upos or UPOS[tag], tag, morph, head - 1, relation, *span, is_word
    )


def depths(heads: Sequence[int]) -> list[int]:
    """Each word's distance from the root; -1 for those in or below a cycle."""
    children: list[list[int]] = [[] for _ in heads]
    queue: list[int] = []
    for index, head in enumerate(heads):
        (queue if head == ROOT else children[head]).append(index)
    result = [0 if head == ROOT else -1 for head in heads]
    for index in queue:
        for child in children[index]:
            result[child] = result[index] + 1
            queue.append(child)
    return result


def join_contractions(sentence: ParsedSentence) -> ParsedSentence:
    """'zu' and 'dem' become 'zum' again."""
    return _join(sentence, [token.start for token in sentence.tokens])


def normalise(sentence: ParsedSentence) -> ParsedSentence:
    """Joins what is one written word, such as 'zum' and 'E-Mail', and marks relative clauses."""
    word_at = list(range(len(sentence.text)))
    for start, end in token_spans(sentence.text):
        word_at[start:end] = [start] * (end - start)
    joined = _join(sentence, [word_at[token.start] for token in sentence.tokens])
    mark_relative_clauses(joined.tokens)
    return joined


def mark_relative_clauses(tokens: list[Token]) -> None:
    """GSD, and so Stanza, calls relative clauses plain 'acl'."""
    for pronoun in tokens:
        if pronoun.tag in ("PRELS", "PRELAT") and pronoun.head != ROOT:
            clause = tokens[pronoun.head]
            # 'dessen Haus brennt'
            if not clause.relation.startswith("acl") and clause.head != ROOT:
                clause = tokens[clause.head]
            if clause.relation == "acl":
                clause.relation = "acl:relcl"


def _join(sentence: ParsedSentence, keys: list[int]) -> ParsedSentence:
    """Neighbours with the same key become one token, attached where the highest of them was."""
    groups: list[list[Token]] = []
    group_of = []
    for word, key in zip(sentence.tokens, keys, strict=True):
        if not groups or key != keys[word.index - 1]:
            groups.append([])
        groups[-1].append(word)
        group_of.append(len(groups) - 1)
    if len(groups) == len(keys):
        return sentence
    depth = depths([word.head for word in sentence.tokens])
    tokens = []
    for index, group in enumerate(groups):
        top = min(group, key=lambda word: (depth[word.index], not word.is_word))
        start, end = group[0].start, group[-1].end
        form = sentence.text[start:end]
        lemma, upos, tag, morph = top.lemma, top.upos, top.tag, top.morph
        if len(group) == 2 and group[1].start == start and (group[0].upos, group[1].upos) == ("ADP", "DET"):
            agreement = (f"{n}={v}" for n, v in group[1].morph.items() if n in ("Case", "Gender", "Number"))
            lemma, upos, tag, morph = group[0].lemma, "ADP", "APPRART", morphology("|".join(agreement))
        elif group[-1].start != start and top.upos != "VERB":
            ending = top.lemma if top is group[-1] else group[-1].form
            lemma = sentence.text[start : group[-1].start] + ending
        head = ROOT if top.head == ROOT else group_of[top.head]
        is_word = any(word.is_word for word in group)
        tokens.append(Token(index, form, lemma, upos, tag, morph, head, top.relation, start, end, is_word))
    return ParsedSentence(sentence.text, tokens)
