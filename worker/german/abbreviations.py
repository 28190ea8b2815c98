"""Which words take a full stop that need not end the sentence."""

import re
from functools import lru_cache

from worker.german.word_set import word_set

# These announce something, so no sentence ends with them: 'vgl. Die Zeit', 'Dr. Weber'.
_TITLES = word_set("Dr Prof Dipl Ing Hr Hrn Frl Mr Mrs Ms Mme St Pfr Gebr Fa Doz Mag")
_ANNOUNCING = word_set("""
    bzw ca vgl inkl exkl ggf ggfs evtl bspw bzgl zzgl abzgl einschl ausschl gem lt vs insb insbes resp mind
    zw wg betr hl ehem z.B d.h u.U z.T v.a i.d.R s.a u.zw i.A i.V z.Hd i.S.d i.S.v i.V.m z.Zt z.Z m.E o.g
""")
_ANNOUNCING_IN_LOWER_CASE = word_set("sog med jur phil rer nat habil dent vet theol geb gest verh")
_LEADING = (
    _TITLES | _ANNOUNCING | _ANNOUNCING_IN_LOWER_CASE | {word[0].upper() + word[1:] for word in _ANNOUNCING}
)

# These may close a sentence, and then their full stop serves twice: 'im 3. Jh. Danach ...'.
_OTHERS = word_set("""
    usw etc usf ff Jh Jhd Jhdt Jahrh Jt Chr Mio Mill Mrd Tsd Std Min Sek Stk Pfd Nr Nrn Abs Abb Abschn Abt
    Anh Anl Anm Aufl Ausg Bd Bde Bsp Kap Ziff Rn Rz Tel Str Hbf Bhf Pl Hrsg Hg Verf Übers Red Jg Kl Fam Fr
    Co Inc Ltd Corp Jr Sr jun sen Nom Akk Dat Sg Sing Pers Präs Prät Perf Konj Adj Adv Subst Präp Inf Pron
    Aufg Lekt Zi Whg Geb Mwst MwSt USt Ew Einw Vol No Op Feb Febr Mrz Apr Jun Jul Aug Sep Sept Okt Nov Dez
    Mo Di Mi Do Sa Bez Kr Lkr Reg Dept Univ Inst Ges Vors Stellv Pkt Ggs Def Az Geschw Erw Gr
    allg bes bayer dt engl franz frz griech altgriech ital lat span port poln russ türk arab chin jap hebr
    niederl österr amerik brit europ ahd mhd nhd kath ev evang röm ugs eigtl urspr wörtl jmd jmdm jmdn jmds
    jdn jdm jds etw mask fem neutr min max mtl tägl zus od ebd ders dgl desgl hrsg verw gesch led gegr erw
    gek verf orig pl sg incl approx cf al op staatl städt techn wiss pol hist biol chem math phys päd zit
    bsp stellv ggü gr kl tel sek std entspr versch vorauss
""")

# Also ordinary words, so they count only before a number: 'Art. 5', but 'eine neue Art. Sie ...'.
BEFORE_NUMBER = word_set("Art Jan So Mär Fig Tab Gen Part Alt Var Mt Mk Lk Joh")

# 'z. B.' is one word however it is spaced. Two initials, as in 'J. S. Bach', are two.
SPACED_ABBREVIATION = (
    r"(?:[a-zäöü]|[A-Z](?=\.\s?[a-z]\.|\.[A-Z]\.)|Z(?=\.\s[BT]\.))\.\s?"
    r"(?:[A-Za-zÄÖÜäöü]\.\s?(?=[A-Za-zÄÖÜäöü]\.)){0,3}(?:[A-Za-zÄÖÜäöü]|Chr|Hd|Zt|zw)\."
)
ROMAN = re.compile(r"(?=[IVXL])L?X{0,3}(?:IX|IV|V?I{0,3})")
_BY_SHAPE = re.compile(
    r"""(?:[^\W\d_]{1,2}\.)+[^\W\d_]{1,3}                       # e.V
    | (?:[^\W\d_]+\.-)+[^\W\d_]+                                # Dipl.-Ing
    | [\w.-]+(?:str|nr|-Str|-Nr|-Pl|-Prof|-Ing|-Abt|-Tel)       # Hauptstr, Kundennr
    | [a-zäöüß]+[^aeiouyäöühl](?<!r)l | [a-zäöüß]+(?:chl|hrl|erl)  # schriftl, jährl
    """,
    re.VERBOSE,
)


def is_leading(word: str) -> bool:
    return word in _LEADING


@lru_cache(maxsize=10_000)
def _has_shape(word: str) -> bool:
    return bool(_BY_SHAPE.fullmatch(word))


def is_abbreviation(word: str) -> bool:
    """`word` comes without spaces and without its last full stop."""
    return word in _OTHERS or word in _LEADING or (len(word) < 40 and _has_shape(word))
