"""Which words take a full stop that need not end the sentence."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These announce something, so no sentence ends with them: 'vgl. Die Zeit', 'Dr. Weber'.
LEADING = _words("""
    Dr Prof Dipl Ing Hr Hrn Frl Mr Mrs Ms Mme St Hl Mag Pfr Gebr Fa Doz
    bzw ca vgl inkl exkl ggf ggfs evtl bspw bzgl zzgl abzgl einschl ausschl sog gem lt vs insb insbes
    med jur phil rer nat habil dent vet theol resp bsp mind zw wg betr hl geb gest verh ehem
    z.B d.h u.U z.T v.a i.d.R s.a u.zw i.A i.V z.Hd i.S.d i.S.v i.V.m z.Zt z.Z m.E
""")

# These may close a sentence, and then their full stop serves twice: 'Briefe usw. Danach ...'.
OTHERS = _words("""
    usw etc usf ff Jh Jhd Jhdt Jahrh Jt Chr Mio Mill Mrd Tsd Std Min Sek Stk Pfd Nr Nrn Abs Abb Abschn Abt
    Anh Anl Anm Aufl Ausg Bd Bde Bsp Kap Tab Ziff Rn Rz Tel Str Hbf Bhf Pl Hrsg Hg Verf Übers Red Jg Kl
    Fam Fr Co Inc Ltd Corp Jr Sr jun sen Nom Akk Dat Gen Sg Sing Pers Präs Prät Perf Konj Adj Adv Subst
    Präp Inf Part Pron Aufg Lekt Zi Whg Geb Mwst MwSt USt Ew Einw Vol No Op Feb Febr Mrz Apr Jun Jul Aug
    Sep Sept Okt Nov Dez Mo Di Mi Do Sa Bez Kr Lkr Reg Dept Univ Inst Ges Vors Stellv Pkt Ggs Def
    allg bes bayer dt engl franz frz griech altgriech ital lat span port poln russ türk arab chin jap
    hebr niederl österr schweiz amerik brit europ ahd mhd nhd kath ev evang röm ugs eigtl urspr wörtl
    jmd jmdm jmdn jmds jdn jdm jds etw mask fem neutr min max mtl tägl wöchentl jährl monatl zus od
    ebd ders dgl desgl hrsg verw gesch led gegr erw gek verf orig pl sg incl approx cf al op
    nördl südl östl westl staatl städt öffentl techn wiss pol hist biol chem math phys päd zit übers
""")

# Also ordinary words, so they count only before a number: 'Art. 5', but 'eine neue Art. Sie ...'.
BEFORE_NUMBER = _words("Art Jan So Mär Fig Rand Buchst lit Alt Var Mt Mk Lk Joh")

# 'z.B', 'i. d. R', 'Dipl.-Ing': short pieces, with full stops between them.
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\. ?)+[^\W\d_]{1,3}|(?:[^\W\d_]+\.-)+[^\W\d_]+")
_ENDINGS = ("str", "-Str", "-Nr", "-Pl", "-Prof", "-Ing", "-Abt", "-Tel")
# No German word ends like this: 'schriftl.', 'Kundennr.', 'Einleitg.'.
_CLIPPED = re.compile(
    r"[^\W\d_]{2,}(?:[bcdfgkmnstz]tl|[^aeiouyäöü]hl|[aeiou]ntl|ftl|ndl|nr|[tl]g)(?<![ao]lg)(?<!ilg)"
)
ROMAN = re.compile(r"(?=[IVX])X{0,3}(?:IX|IV|V?I{0,3})")


def is_leading(word: str) -> bool:
    return word in LEADING or (word[:1].lower() + word[1:] in _CAPITALISABLE)


def is_abbreviation(word: str) -> bool:
    """`word` comes without its last full stop."""
    return (
        word in OTHERS
        or is_leading(word)
        or word.endswith(_ENDINGS)
        or (len(word) < 40 and bool(_DOTTED.fullmatch(word) or _CLIPPED.fullmatch(word)))
    )


# At the start of a sentence: 'Vgl.', 'Ca.', 'Z.B.'.
_CAPITALISABLE = LEADING - {"geb", "nat", "phil", "dent", "vet", "gest", "sog"}
