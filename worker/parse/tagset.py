"""STTS tags to universal parts of speech."""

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
AUXILIARY_RELATIONS = frozenset({"aux", "aux:pass", "cop"})
