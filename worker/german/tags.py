"""STTS tags and Universal Dependencies relations, their classes, and morphology."""

from collections.abc import Mapping
from functools import lru_cache

from worker.german.conjugation import MODAL_LEMMAS, is_form_of
from worker.german.word_set import word_set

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

FULL_VERBS = word_set("VVFIN VVIMP VVINF VVIZU VVPP")
AUXILIARIES = word_set("VAFIN VAIMP VAINF VAPP")
MODALS = word_set("VMFIN VMINF VMPP")
AUXILIARIES_AND_MODALS = AUXILIARIES | MODALS
VERBS = FULL_VERBS | AUXILIARIES_AND_MODALS
FINITE = word_set("VVFIN VAFIN VMFIN VVIMP VAIMP")
INFINITIVES = word_set("VVINF VAINF VMINF VVIZU")
PARTICIPLES = word_set("VVPP VAPP VMPP")
ADJECTIVES = word_set("ADJA ADJD")
NOUNS = word_set("NN NE")
# Pronouns that stand for a noun phrase. Reflexives belong to their verb.
PRONOUNS = word_set("PPER PDS PIS PPOSS PRELS PWS")
NOMINALS = NOUNS | PRONOUNS
RELATIVE_PRONOUNS = word_set("PRELS PRELAT")
W_WORDS = word_set("PWS PWAT PWAV")
PREPOSITIONS = word_set("APPR APPRART")
ADPOSITIONS = PREPOSITIONS | {"APPO", "APZR"}
PUNCTUATION = word_set("$. $, $(")

UNIVERSAL_RELATIONS = word_set("""
    acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse dislocated
    expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis punct reparandum
    vocative xcomp
""")
AUXILIARY_RELATIONS = word_set("aux aux:pass cop")
SUBJECTS = word_set("nsubj csubj")
OBJECTS = word_set("obj iobj")
# What the noun of 'Er ist ein guter Freund von mir' governs as a noun, not as the clause's predicate.
INSIDE_PHRASE = word_set("det amod nmod nummod appos acl flat compound fixed case")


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
            is_modal = upos == "AUX" and is_form_of(form, MODAL_LEMMAS)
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
