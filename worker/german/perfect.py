"""Which verbs form their perfect with 'sein'. It tells 'ist gekommen' from the state passive 'ist gebaut'."""

from functools import lru_cache

from worker.german.conjugation import verbs
from worker.german.prefixes import SEPARABLE
from worker.german.word_set import word_set

# Also with a separable prefix: 'ankommen', 'mitfahren'.
_WITH_ANY_PARTICLE = word_set("""
    sein werden bleiben gehen kommen fahren fliegen laufen rennen reisen fallen steigen sinken springen
    schwimmen wandern klettern kriechen fließen fliehen flüchten gleiten reiten segeln rutschen stürzen
    tauchen wachsen sterben kehren eilen marschieren schleichen schreiten dringen weichen strömen joggen
    spazieren stolpern hüpfen radeln rudern rasen sickern schrumpfen folgen langen gelangen geraten platzen
""")
_AS_THEY_STAND = word_set("""
    passieren geschehen gelingen misslingen glücken scheitern begegnen landen starten stranden kentern
    entstehen erscheinen verschwinden entkommen entfliehen entgehen entfallen entspringen entweichen
    entgleisen erfolgen ergehen vergehen verlaufen verfallen zerfallen verbleiben verreisen versinken
    versterben verunglücken verhungern verdursten ertrinken erfrieren ersticken erkranken erwachen erlöschen
    erstarren verwelken verblühen verfaulen verrotten verdunsten verstummen verarmen genesen gedeihen reifen
    altern schlüpfen explodieren emigrieren konvertieren mutieren einschlafen aufwachen aufstehen auferstehen
    umziehen einziehen ausziehen wegziehen zuziehen eintreten austreten auftreten beitreten zurücktreten
    antreten eintreffen ausbrechen aufbrechen zusammenbrechen zusammenstoßen abbiegen einbiegen ausscheiden
    abhauen einmarschieren vorrücken aufblühen durchstarten
""")
# 'Er ist nach Köln gezogen' is a perfect, 'Der Zahn ist gezogen' a state.
_EITHER = word_set("""
    ziehen treten brechen stoßen schmelzen frieren trocknen heilen reißen biegen rollen stehen sitzen liegen
    verbrennen zerbrechen verderben erschrecken abbrennen verschmelzen eskalieren verwachsen
""")


@lru_cache(maxsize=4096)
def takes_sein(participle: str, lemma: str) -> bool | None:
    """None where the verb has both auxiliaries, or the word is no known participle."""
    lemmas = {reading.lemma for reading in verbs().readings(participle) if reading.mood == "Part"}
    if not _AS_THEY_STAND.isdisjoint({lemma, *lemmas}):
        return True
    # In 'unterschritten' and 'umgangen' the prefix is inseparable, and the verb takes an object.
    cuts = [cut for cut in range(12) if participle[:cut] in SEPARABLE and participle[cut : cut + 2] == "ge"]
    bases = {verb[cut:] for verb in lemmas or {lemma} for cut in (0, *cuts)}
    if not _WITH_ANY_PARTICLE.isdisjoint(bases):
        return True
    return False if lemmas and _EITHER.isdisjoint(bases) else None
