"""A verb's forms from its infinitive: 'zubereiten' gives 'bereitet zu' and 'hat zubereitet'."""

from dataclasses import dataclass
from functools import lru_cache

from worker.german.conjugation import BOTH_WAYS, NEEDS_E, irregular_verbs, paradigm, regular_form, verbs
from worker.german.prefixes import INSEPARABLE, SEPARABLE
from worker.german.spelling import LONGEST_WORD
from worker.german.word_set import word_set
from worker.german.word_table import UNKNOWN_ZIPF, word_table

_SEPARABLE_PREFIXES = tuple(SEPARABLE)
_ALWAYS_INSEPARABLE = tuple(INSEPARABLE - SEPARABLE)
_UNSTRESSED_PREFIXES = (*sorted(INSEPARABLE), "missver")
# Their strong forms are old, or belong to a rarer sense.
_USUALLY_WEAK = word_set("bewegen bleichen gären glimmen saugen schaffen sieden weben senden verwenden")
_WEAK_PASTS = word_set("backen hauen melken")
# Verbs of movement and change, whose perfect takes 'sein', also after a separable prefix.
_WITH_SEIN = word_set("""
    abbiegen abbrennen abhauen aufbrechen aufstehen aufwachen ausbrechen ausscheiden ausziehen begegnen
    bersten bleiben bummeln dringen durchdrehen eilen einbiegen einbrechen einkehren einschlafen eintreffen
    einziehen emigrieren entfallen entfliehen entgehen entgleisen entkommen entlaufen entspringen entstehen
    entweichen erfolgen erfrieren erkranken erlöschen erscheinen erschrecken ersticken ertrinken erwachen
    explodieren fahren fallen flattern fliegen fliehen fließen flitzen flüchten folgen gedeihen gehen
    gelangen gelingen genesen geraten gerinnen geschehen gleiten glücken heimkehren humpeln hüpfen joggen
    kentern klettern kommen krabbeln kriechen landen laufen marschieren misslingen passieren pilgern platzen
    quellen radeln rasen reifen reisen reiten rennen rinnen rodeln rollen rudern rutschen sausen scheitern
    schleichen schlendern schlüpfen schmelzen schreiten schrumpfen schwellen schwimmen schwinden segeln sein
    sickern sinken spazieren sprießen springen starten steigen sterben stieben stolpern stranden strömen
    stürzen tauchen treten umkehren umkippen umziehen verbleiben verbluten verblühen verdampfen verdunsten
    verdursten verfallen verfaulen vergehen verhungern verkommen verlaufen verreisen verrosten verschwinden
    versinken versterben verstummen verunglücken verwelken verzweifeln wachsen wandern wegziehen weichen
    werden wiederkehren zerfallen zerplatzen zurückkehren zusammenbrechen zusammenstoßen zustoßen
    abebben abflauen abklingen altern auferstehen auftauen ausufern entrinnen ergehen erklingen erstarren
    eskalieren faulen fehlschlagen flanieren gefrieren hasten konvertieren mutieren taumeln umsiedeln
    unterbleiben unterlaufen unterliegen verarmen verfahren verrohen verrotten verschmelzen verstreichen
    vorrücken widerfahren zerbrechen
""")
# A prefix gives these an object or another sense.
_WITH_HABEN = word_set("""
    abrollen anfahren anfliegen aufrollen ausrollen einrollen einschleichen eintauchen zusammenrollen
""")
# First parts that are separable, though the forms that would show it are too rare to be counted.
_RARE_PARTICLES = ("anheim", "überhand", "zuwider")


@dataclass(frozen=True, slots=True)
class Verb:
    infinitive: str
    # The separable prefix, or nothing.
    particle: str
    participle: str
    # 'haben' or 'sein', for the verb's commonest sense.
    auxiliary: str
    # The principal parts, without the particle.
    _parts: tuple[str, ...]

    def finite(self, agreement: str = "3Sing", tense: str = "Pres", mood: str = "Ind") -> str | None:
        """The form without its particle: 'bereitet' of 'zubereiten'. None if there is no such form.

        `agreement` is 1Sing to 3Plur, `tense` Pres or Past, and `mood` Ind, Sub or Imp. Konjunktiv I is the
        present of Sub, and Konjunktiv II its past.
        """
        if (agreement, tense, mood) == ("3Sing", "Pres", "Ind"):
            return self._parts[1]
        return _finite(self._parts).get((mood, "" if mood == "Imp" else tense, agreement))

    def form(
        self, agreement: str = "3Sing", tense: str = "Pres", mood: str = "Ind", *, verb_last: bool = False
    ) -> str | None:
        """The form with its particle: 'bereitet zu', or 'zubereitet' at the end of a subordinate clause."""
        finite = self.finite(agreement, tense, mood)
        if finite is None or not self.particle:
            return finite
        return self.particle + finite if verb_last else f"{finite} {self.particle}"

    @property
    def zu_infinitive(self) -> str:
        base = self.infinitive.removeprefix(self.particle)
        return f"{self.particle}zu{base}" if self.particle else f"zu {base}"

    @property
    def perfect(self) -> str:
        """In the third person: 'hat zubereitet'."""
        return f"{'ist' if self.auxiliary == 'sein' else 'hat'} {self.participle}"


@lru_cache(maxsize=4096)
def conjugate(infinitive: str, particle: str | None = None) -> Verb | None:
    """The verb with this infinitive, or None for a word that can be none.

    Usage decides whether a prefix is separable, unless `particle` says so: 'über' or '' for 'übersetzen'.
    """
    is_word = infinitive.isalpha() and infinitive.islower() and 2 < len(infinitive) <= LONGEST_WORD
    if not is_word or not infinitive.endswith(("en", "eln", "ern", "tun", "sein")):
        return None
    particle = _particle(infinitive) if particle is None else particle
    if not infinitive.startswith(particle) or len(infinitive) - len(particle) < len("tun"):
        return None
    base = infinitive[len(particle) :]
    parts = _principal_parts(particle, base)
    takes_sein = infinitive in _WITH_SEIN or (base in _WITH_SEIN and infinitive not in _WITH_HABEN)
    return Verb(infinitive, particle, particle + parts[3], "sein" if takes_sein else "haben", tuple(parts))


def _zipf(word: str) -> int:
    return word_table().zipf_of(word.casefold())


def _stem(infinitive: str) -> str:
    return infinitive.removesuffix("n").removesuffix("e")


def _particle(infinitive: str) -> str:
    """The prefix after which 'zu' and 'ge' are put in, as in 'zuzubereiten' and 'eingekauft'."""
    if infinitive in irregular_verbs():
        return ""
    # 'verbringen' is no 'verb' and 'ringen', nor 'bestreiten' 'best' and 'reiten'.
    prefixes = filter(infinitive.startswith, _ALWAYS_INSEPARABLE)
    if any(infinitive.removeprefix(prefix) in irregular_verbs() for prefix in prefixes):
        return ""
    if rare := next(filter(infinitive.startswith, _RARE_PARTICLES), None):
        return rare
    whole = _zipf("ge" + regular_form(_stem(infinitive), "t"))
    found = []
    for cut in range(2, len(infinitive) - 2):
        prefix, base = infinitive[:cut], infinitive[cut:]
        if prefix in _ALWAYS_INSEPARABLE or not (prefix in SEPARABLE or _may_be_verb(base)):
            continue
        participle = _principal_parts(prefix, base)[3]
        use = _zipf(f"{prefix}zu{base}")
        if participle.startswith("ge") and not base.startswith("ge"):
            use = max(use, _zipf(prefix + participle))
            # 'übersetzt' is commoner than 'übergesetzt'.
            rival = _zipf(prefix + participle[2:]) if prefix in INSEPARABLE else UNKNOWN_ZIPF
            # 'wiedersehen' would be its own participle, and is counted as an infinitive too.
            if rival > use + (150 if participle[2:] == base else 30):
                continue
        if use <= UNKNOWN_ZIPF and prefix not in SEPARABLE and base not in irregular_verbs():
            continue
        is_verb = any(reading.mood == "Inf" for reading in verbs().readings(base))
        is_attested = use > max(whole, UNKNOWN_ZIPF) and (is_verb or prefix in SEPARABLE)
        is_plausible = is_verb and prefix in SEPARABLE and prefix not in INSEPARABLE and whole <= UNKNOWN_ZIPF
        # 'schiefgehen' has no weak past, unlike 'handhaben'.
        is_strong = (
            base in irregular_verbs() and cut > 3 and prefix not in INSEPARABLE and _zipf(prefix) > 350
        )
        if is_attested or is_plausible or (is_strong and _zipf(_weak_parts(infinitive)[2]) <= UNKNOWN_ZIPF):
            found.append((use, cut))
    return infinitive[: max(found)[1]] if found else ""


def _may_be_verb(word: str) -> bool:
    """A quick test. Only a separable prefix makes a verb that neither list has."""
    return (
        word in irregular_verbs()
        or word_table().row(word.casefold()) > 0
        or word.startswith(_SEPARABLE_PREFIXES)
    )


def _principal_parts(particle: str, base: str) -> list[str]:
    """As irregular_verbs.txt has them, for a verb without its particle."""
    weak = _weak_parts(base)
    if strong := irregular_verbs().get(base):
        if particle and base in BOTH_WAYS:
            # 'abgeschafft', but 'abgewogen'.
            is_weak = _zipf(particle + weak[3]) > _zipf(particle + strong[3])
        else:
            is_weak = base in _USUALLY_WEAK
        if is_weak:
            return weak
        return [*strong[:2], weak[2], strong[3], weak[2]] if base in _WEAK_PASTS else strong
    for prefix in _UNSTRESSED_PREFIXES if base.startswith(_UNSTRESSED_PREFIXES) else ():
        if base.startswith(prefix) and (strong := irregular_verbs().get(base[len(prefix) :])):
            parts = [prefix + part for part in strong]
            if not strong[0].startswith("ge") or strong[3].startswith("geg"):
                parts[3] = prefix + strong[3].removeprefix("ge")
            # 'bereiten' has nothing to do with 'reiten'.
            return weak if base in _USUALLY_WEAK or _zipf(weak[2]) > _zipf(parts[2]) else parts
    return weak


def _weak_parts(infinitive: str) -> list[str]:
    stem = "knie" if infinitive == "knien" else _stem(infinitive)
    third, past = regular_form(stem, "t"), regular_form(stem, "te")
    # 'beten' and 'schmieren' only look like 'besuchen' and 'studieren'.
    is_unstressed = infinitive.startswith(_UNSTRESSED_PREFIXES) or infinitive.endswith(
        ("ieren", "zeien", "offenbaren")
    )
    takes_ge = not is_unstressed or _zipf("ge" + third) > max(_zipf(third) - 100, UNKNOWN_ZIPF)
    return [infinitive, third, past, "ge" * takes_ge + third, past]


@lru_cache(maxsize=4096)
def _finite(parts: tuple[str, ...]) -> dict[tuple[str, ...], str]:
    """The finite forms by mood, tense and agreement."""
    infinitive, stem = parts[0], _stem(parts[0])
    forms: dict[tuple[str, ...], str] = {}
    for form, slots in paradigm(*parts):
        for slot in slots:
            forms.setdefault(slot, form)
    # The paradigm leaves out the subjunctives that look like indicatives.
    for tense in ("Pres", "Past"):
        singular = forms["Sub", tense, "3Sing"]
        on_e = singular.removesuffix("e") + "e"
        plural = infinitive if tense == "Pres" and infinitive.endswith(("ln", "rn")) else on_e + "n"
        endings = {
            "1Sing": singular,
            "2Sing": on_e + "st",
            "1Plur": plural,
            "2Plur": on_e + "t",
            "3Plur": plural,
        }
        for agreement, form in endings.items():
            forms.setdefault(("Sub", tense, agreement), form)
    if infinitive.endswith("eln"):
        forms["Ind", "Pres", "1Sing"] = forms["Imp", "", "2Sing"] = stem[:-2] + "le"
    elif forms.get(("Imp", "", "2Sing")) == stem + "e" and not (
        NEEDS_E.search(stem) or stem.endswith(("er", "ig"))
    ):
        forms["Imp", "", "2Sing"] = stem
    return forms
