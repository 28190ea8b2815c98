"""STTS tags, their universal parts of speech, and morphology."""

from collections.abc import Mapping
from functools import lru_cache

from worker.word_set import word_set

_TAGS_BY_UPOS = {
    "ADJ": "ADJA ADJD",
    "ADP": "APPR APPRART APPO APZR KOKOM PTKVZ",
    "ADV": "ADV PROAV PAV PWAV PTKA",
    "CCONJ": "KON",
    "DET": "ART PDAT PIAT PIDAT PPOSAT PRELAT PWAT",
    "INTJ": "ITJ PTKANT",
    "NOUN": "NN TRUNC",
    "NUM": "CARD",
    "PART": "PTKNEG PTKZU",
    "PRON": "PDS PIS PPER PPOSS PRELS PRF PWS",
    "PROPN": "NE NNE",
    "PUNCT": "$. $, $(",
    "SCONJ": "KOUS KOUI",
    "VERB": "VVFIN VVIMP VVINF VVIZU VVPP VAFIN VAIMP VAINF VAPP VMFIN VMINF VMPP",
    "X": "FM XY",
}
UPOS = {tag: upos for upos, tags in _TAGS_BY_UPOS.items() for tag in tags.split()}

ADPOSITIONS = frozenset({"APPR", "APPRART", "APPO", "APZR"})
AUXILIARIES = frozenset({"VAFIN", "VAINF", "VAPP", "VAIMP", "VMFIN", "VMINF", "VMPP"})
PARTICIPLES = frozenset({"VVPP", "VAPP", "VMPP"})
INFINITIVES = frozenset({"VVINF", "VAINF", "VMINF", "VVIZU"})
FINITE = frozenset({"VVFIN", "VAFIN", "VMFIN", "VVIMP", "VAIMP"})
VERBS = PARTICIPLES | INFINITIVES | FINITE
NOUNS = frozenset({"NN", "NE", "NNE", "FM", "XY", "TRUNC"})
PRONOUNS = frozenset({"PPER", "PRF", "PDS", "PIS", "PRELS", "PWS", "PPOSS"})
NOMINALS = NOUNS | PRONOUNS | {"CARD"}
PUNCTUATION = frozenset({"$.", "$,", "$("})

UNIVERSAL_RELATIONS = word_set("""
    acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse dislocated
    expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis punct reparandum
    vocative xcomp
""")
AUXILIARY_RELATIONS = frozenset({"aux", "aux:pass", "cop"})


@lru_cache(maxsize=4096)
def morphology(features: str) -> Mapping[str, str]:
    """'Case=Nom|Number=Sing' as a mapping, which all tokens with these features share."""
    return dict(feature.partition("=")[::2] for feature in features.split("|") if "=" in feature)


def amended(morph: Mapping[str, str], **changes: str) -> Mapping[str, str]:
    return morphology("|".join(f"{name}={value}" for name, value in sorted({**morph, **changes}.items())))


_TAG_SPELLINGS = {"PAV": "PROAV", "PIDAT": "PIAT", "$LRB": "$(", "$[": "$("}
_USUAL_TAGS = {
    "ADP": "APPR", "ADV": "ADV", "CCONJ": "KON", "INTJ": "ITJ", "NOUN": "NN", "NUM": "CARD", "PROPN": "NE",
    "SCONJ": "KOUS",
}  # fmt: skip
_PRONOUN_TAGS = {
    "Art": ("ART", "PDS"), "Dem": ("PDAT", "PDS"), "Int": ("PWAT", "PWS"), "Rel": ("PRELAT", "PRELS"),
    "Prs": ("PPOSAT", "PPER"),
}  # fmt: skip


def stts_tag(xpos: str | None, upos: str | None, morph: Mapping[str, str], form: str, relation: str) -> str:
    """`xpos` if it is an STTS tag, else the nearest tag to the universal annotation."""
    if xpos and (tag := _TAG_SPELLINGS.get(xpos, xpos)) in UPOS:
        return tag
    if relation == "compound:prt":
        return "PTKVZ"
    match upos:
        case "VERB" | "AUX":
            is_modal = upos == "AUX" and form.lower().startswith(("d", "k", "m", "so", "wil", "wol"))
            kind = "VM" if is_modal else "VA" if upos == "AUX" else "VV"
            finite = "IMP" if morph.get("Mood") == "Imp" and not is_modal else "FIN"
            return kind + {"Inf": "INF", "Part": "PP"}.get(morph.get("VerbForm", ""), finite)
        case "DET" | "PRON":
            if morph.get("Reflex"):
                return "PRF"
            kind = morph.get("PronType", "Art" if upos == "DET" else "Prs").split(",")[-1]
            return _PRONOUN_TAGS.get(kind, ("PIAT", "PIS"))[upos == "PRON"]
        case "ADJ":
            return "ADJA" if relation == "amod" else "ADJD"
        case "PART":
            return {"zu": "PTKZU", "nicht": "PTKNEG"}.get(form.lower(), "ADV")
        case "PUNCT":
            return "$," if form == "," else "$." if form in (".", "!", "?", ":", ";") else "$("
    return _USUAL_TAGS.get(upos or "", "XY")
