import pytest

from worker.german.glosses import noun_gloss, verb_gloss


@pytest.mark.parametrize(
    ("lemma", "tagged", "gloss"),
    [
        ("Umfrage", "Fem", "die Umfrage, -n"),
        ("See", "Fem", "die See, -n"),
        ("Angestellte", "Fem", "die Angestellte, -n"),
        ("Mus", "Masc", "das Mus, -e"),
        ("Kunde", "Fem", "der Kunde, -n"),
        ("Steuer", "", "die Steuer, -n"),
        ("Steuer", "Neut", "das Steuer, -"),
        ("Rest", "", "der Rest, -e"),
        ("Risiko", "Neut", "das Risiko, Risiken"),
        ("Pech", "Neut", "das Pech"),
        ("Zukunft", "Fem", "die Zukunft"),
        ("Hauptbahnhof", "Masc", "der Hauptbahnhof, Hauptbahnhöfe"),
        ("Polnisch", "", "das Polnisch"),
        ("Nachttisch", "", "der Nachttisch, -e"),
        ("Zahnschmerzen", "", "die Zahnschmerzen (Pl.)"),
        ("Unterlagen", "", "die Unterlagen (Pl.)"),
        ("Beamter", "Masc", "der Beamte, -n"),
    ],
)
def test_a_noun_has_its_usual_article_and_plural(lemma, tagged, gloss):
    assert noun_gloss(lemma, tagged) == gloss


@pytest.mark.parametrize(
    "gloss",
    [
        "verbringen, verbringt, hat verbracht",
        "verbrennen, verbrennt, hat verbrannt",
        "bestreiten, bestreitet, hat bestritten",
        "zuwiderhandeln, handelt zuwider, hat zuwidergehandelt",
        "überhandnehmen, nimmt überhand, hat überhandgenommen",
        "verstreichen, verstreicht, ist verstrichen",
        "widerfahren, widerfährt, ist widerfahren",
        "sich ereignen, ereignet sich, hat sich ereignet",
        "sich ausruhen, ruht sich aus, hat sich ausgeruht",
    ],
)
def test_a_verb_has_its_present_and_perfect(gloss):
    assert verb_gloss(gloss.partition(",")[0].removeprefix("sich ")) == gloss
