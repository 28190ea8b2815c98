import pytest

from worker.german.conjugation import irregular_verbs, verbs
from worker.german.verb_generation import conjugate

PRINCIPAL_PARTS = """
zubereiten, bereitet zu, bereitete zu, hat zubereitet
einkaufen, kauft ein, kaufte ein, hat eingekauft
aufstehen, steht auf, stand auf, ist aufgestanden
verstehen, versteht, verstand, hat verstanden
ankommen, kommt an, kam an, ist angekommen
bekommen, bekommt, bekam, hat bekommen
anziehen, zieht an, zog an, hat angezogen
umziehen, zieht um, zog um, ist umgezogen
umarmen, umarmt, umarmte, hat umarmt
übersetzen, übersetzt, übersetzte, hat übersetzt
unterschreiben, unterschreibt, unterschrieb, hat unterschrieben
untergehen, geht unter, ging unter, ist untergegangen
wiederholen, wiederholt, wiederholte, hat wiederholt
durchführen, führt durch, führte durch, hat durchgeführt
teilnehmen, nimmt teil, nahm teil, hat teilgenommen
kennenlernen, lernt kennen, lernte kennen, hat kennengelernt
herausfinden, findet heraus, fand heraus, hat herausgefunden
nachahmen, ahmt nach, ahmte nach, hat nachgeahmt
ausprobieren, probiert aus, probierte aus, hat ausprobiert
anerkennen, erkennt an, erkannte an, hat anerkannt
abschaffen, schafft ab, schaffte ab, hat abgeschafft
antworten, antwortet, antwortete, hat geantwortet
angeln, angelt, angelte, hat geangelt
frühstücken, frühstückt, frühstückte, hat gefrühstückt
beten, betet, betete, hat gebetet
ernten, erntet, erntete, hat geerntet
begleiten, begleitet, begleitete, hat begleitet
beantragen, beantragt, beantragte, hat beantragt
gefallen, gefällt, gefiel, hat gefallen
gehören, gehört, gehörte, hat gehört
vergeben, vergibt, vergab, hat vergeben
studieren, studiert, studierte, hat studiert
schmieren, schmiert, schmierte, hat geschmiert
passieren, passiert, passierte, ist passiert
backen, bäckt, backte, hat gebacken
rechnen, rechnet, rechnete, hat gerechnet
wandern, wandert, wanderte, ist gewandert
wehtun, tut weh, tat weh, hat wehgetan
missverstehen, missversteht, missverstand, hat missverstanden
wiedersehen, sieht wieder, sah wieder, hat wiedergesehen
unterhalten, unterhält, unterhielt, hat unterhalten
übersehen, übersieht, übersah, hat übersehen
übergeben, übergibt, übergab, hat übergeben
überfallen, überfällt, überfiel, hat überfallen
schiefgehen, geht schief, ging schief, ist schiefgegangen
verwenden, verwendet, verwendete, hat verwendet
sein, ist, war, ist gewesen
"""


@pytest.mark.parametrize("line", PRINCIPAL_PARTS.strip().splitlines())
def test_principal_parts(line):
    verb = conjugate(line.partition(",")[0])
    assert f"{verb.infinitive}, {verb.form()}, {verb.form(tense='Past')}, {verb.perfect}" == line


@pytest.mark.parametrize(
    ("infinitive", "tense", "mood", "expected"),
    [
        ("lesen", "Pres", "Ind", "lese liest liest lesen lest lesen"),
        ("sammeln", "Pres", "Ind", "sammle sammelst sammelt sammeln sammelt sammeln"),
        ("wissen", "Pres", "Ind", "weiß weißt weiß wissen wisst wissen"),
        ("halten", "Pres", "Ind", "halte hältst hält halten haltet halten"),
        ("finden", "Past", "Ind", "fand fandest fand fanden fandet fanden"),
        ("sein", "Pres", "Sub", "sei seiest sei seien seiet seien"),
        ("gehen", "Past", "Sub", "ginge gingest ginge gingen ginget gingen"),
        ("sagen", "Past", "Sub", "sagte sagtest sagte sagten sagtet sagten"),
        ("werden", "Past", "Sub", "würde würdest würde würden würdet würden"),
    ],
)
def test_every_person(infinitive, tense, mood, expected):
    persons = [person + number for number in ("Sing", "Plur") for person in "123"]
    assert [conjugate(infinitive).form(person, tense, mood) for person in persons] == expected.split()


def test_imperatives():
    expected = {"geben": "gib", "fahren": "fahr", "warten": "warte", "anrufen": "ruf an", "können": None}
    assert {verb: conjugate(verb).form("2Sing", mood="Imp") for verb in expected} == expected


def test_the_particle_joins_its_verb_at_the_end_of_a_clause():
    verb = conjugate("anrufen")
    assert (verb.form("2Sing", verb_last=True), verb.zu_infinitive) == ("anrufst", "anzurufen")


def test_the_caller_may_say_that_a_prefix_is_separable():
    assert conjugate("übersetzen", "über").participle == "übergesetzt"


@pytest.mark.parametrize("word", ["", "en", "Haus", "schnell", "zu gehen", "a" * 100 + "en"])
def test_what_can_be_no_infinitive_has_no_forms(word):
    assert conjugate(word) is None


def test_generated_forms_are_read_back_as_their_verb():
    for infinitive in irregular_verbs():
        form = conjugate(infinitive).form("2Sing")
        assert infinitive in [reading.lemma for reading in verbs().readings(form)], form


def test_a_strong_verb_that_the_word_table_lacks_still_has_a_separable_first_part():
    assert conjugate("bergklimmen").participle == "berggeklommen"
