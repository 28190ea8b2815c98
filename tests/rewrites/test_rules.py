"""What each rule proposes, before Lesbar judges it."""

import pytest

from shared.rewrites import REWRITES
from worker.grammar.structure import Structure
from worker.patterns import find_patterns
from worker.patterns.inventory import demands_of
from worker.rewrites.candidates import RULES, candidates

PROPOSED = {
    "word": [
        ("Die Gäste verzehrten den Kuchen.", "Die Gäste aßen den Kuchen."),
        ("Wir haben den Brief bereits erhalten.", "Wir haben den Brief schon bekommen."),
        ("Du benötigst einen Pass.", "Du brauchst einen Pass."),
        ("Der Zug trifft um acht Uhr ein.", "Der Zug kommt um acht Uhr an."),
        ("Sie reinigt jeden Tag die Küche.", "Sie macht jeden Tag die Küche sauber."),
        ("Ich weiß, dass er den Bericht morgen einreicht.", "Ich weiß, dass er den Bericht morgen abgibt."),
        ("Er vergaß, den Vertrag zu unterzeichnen.", "Er vergaß, den Vertrag zu unterschreiben."),
        ("Der Unfall hat sich am Montag ereignet.", "Der Unfall ist am Montag passiert."),
        ("Das Hotel verfügt über einen Garten.", "Das Hotel hat einen Garten."),
        ("Sie arbeitet in einem großen Unternehmen.", "Sie arbeitet in einer großen Firma."),
        ("Wir fahren zur Klinik.", "Wir fahren zum Krankenhaus."),
        ("Obst ist ein wichtiger Bestandteil der Kost.", "Obst ist ein wichtiger Teil der Kost."),
        ("Er sprach mit den Landwirten.", "Er sprach mit den Bauern."),
        ("Das war eine kostspielige Reise.", "Das war eine teure Reise."),
        ("Die Tür öffnet man mittels eines kleinen Hebels.", "Die Tür öffnet man mit einem kleinen Hebel."),
        ("Sie sagte: „Lediglich zwei Gäste sind da.“", "Sie sagte: „Nur zwei Gäste sind da.“"),
    ],
    "phrase": [
        ("Bei dem Brand kamen drei Menschen ums Leben.", "Bei dem Brand starben drei Menschen."),
        ("Sie hat den Verein 1990 ins Leben gerufen.", "Sie hat den Verein 1990 gegründet."),
        ("In der Regel kommt der Bus pünktlich.", "Meistens kommt der Bus pünktlich."),
    ],
    "split": [
        (
            "Der Bus hatte Verspätung, aber wir kamen noch pünktlich.",
            "Der Bus hatte Verspätung. Aber wir kamen noch pünktlich.",
        ),
        (
            "Die Stadt liegt am Rhein und hat einen großen Hafen.",
            "Die Stadt liegt am Rhein. Sie hat einen großen Hafen.",
        ),
        (
            "Die Straße ist gesperrt, sodass der Bus heute ausfällt.",
            "Die Straße ist gesperrt. Deshalb fällt der Bus heute aus.",
        ),
    ],
    "relative_clause": [
        (
            "Sie kaufte ein Haus, das direkt am See liegt.",
            "Sie kaufte ein Haus. Dieses Haus liegt direkt am See.",
        ),
        (
            "Er arbeitete in einer Fabrik, in der man Kartons herstellt.",
            "Er arbeitete in einer Fabrik. In dieser Fabrik stellt man Kartons her.",
        ),
        (
            "Gestern hat ein Mann, der einen Hut trug, nach dir gefragt.",
            "Gestern hat ein Mann nach dir gefragt. Dieser Mann trug einen Hut.",
        ),
    ],
    "participle_attribute": [
        ("Der am Bahnhof wartende Mann liest Zeitung.", "Der Mann, der am Bahnhof wartet, liest Zeitung."),
        (
            "Wir besuchen die im Jahr 1900 gebaute Kirche.",
            "Wir besuchen die Kirche, die im Jahr 1900 gebaut wurde.",
        ),
    ],
    "passive": [
        ("Der Brief wird vom Chef unterschrieben.", "Der Chef unterschreibt den Brief."),
        ("Der Dieb wurde von zwei Polizisten gesehen.", "Zwei Polizisten haben den Dieb gesehen."),
        ("Er wird von den Kindern abgeholt.", "Die Kinder holen ihn ab."),
        ("Der Kater muss täglich gefüttert werden.", "Den Kater muss man täglich füttern."),
    ],
    "sein_zu_infinitive": [
        ("Der Antrag ist bis Mai einzureichen.", "Den Antrag muss man bis Mai einreichen."),
        ("Die Berge sind heute gut zu sehen.", "Die Berge kann man heute gut sehen."),
    ],
    "haben_zu_infinitive": [
        ("Der Mieter hat den Schaden sofort zu melden.", "Der Mieter muss den Schaden sofort melden.")
    ],
    "sich_lassen": [
        ("Der Deckel lässt sich leicht öffnen.", "Den Deckel kann man leicht öffnen."),
        ("Die Fehler ließen sich nicht finden.", "Die Fehler konnte man nicht finden."),
    ],
    "narrative_past": [
        (
            "Sie öffnete die Tür und ging in den Garten.",
            "Sie hat die Tür geöffnet und ist in den Garten gegangen.",
        ),
        ("Er rief an, weil der Zug ausfiel.", "Er hat angerufen, weil der Zug ausgefallen ist."),
        ("Wir kauften Brot, Käse und Milch.", "Wir haben Brot, Käse und Milch gekauft."),
        ("Sie besuchte ihre Tante (80).", "Sie hat ihre Tante (80) besucht."),
    ],
}
LEFT_ALONE = [
    ("word", "Jedoch regnet es heute."),
    ("word", "Die Burg ist gut erhalten."),
    ("word", "Die Burg wird vom Staat erhalten."),
    ("word", "Er gründete ein Unternehmen, das Möbel baut."),
    ("word", "Das Wort „Gatte“ ist alt."),
    ("word", "Daher kommt der Name."),
    ("word", "Ihm gelangen zwei Tore in der ersten Halbzeit."),
    ("word", "Das Land verfügt über viel Öl und über viel Gas."),
    ("word", "Das ist ein Sport, der sich wachsender Beliebtheit erfreut."),
    ("split", "Die Bilder verstärken den Eindruck, alle anderen führten ein besseres Leben."),
    ("narrative_past", "Die Bilder verstärken den Eindruck, alle anderen führten ein besseres Leben."),
    ("word", "Bitte helfen Sie uns, diese Landschaft zu erhalten."),
    ("phrase", "Die Stadt verlor immer mehr an Bedeutung."),
    ("split", "Wenn es morgen regnet, bleibe ich zu Hause und du gehst ins Kino."),
    ("split", "Viele Kinder spielen gern Fußball und lesen selten ein Buch."),
    ("split", "Kommst du heute mit, oder bleibst du lieber hier?"),
    ("relative_clause", "Ein Hund, der viel bellt, beißt selten."),
    ("relative_clause", "Wir suchen eine Wohnung, die einen Balkon hat."),
    ("relative_clause", "Die Schüler, die krank waren, schreiben den Test morgen."),
    ("relative_clause", "Ein Zoo ist ein Park, in dem Tiere leben."),
    ("participle_attribute", "Die in der Küche verwendeten Messer sind scharf."),
    ("passive", "Er wurde von der Schule verwiesen."),
    ("passive", "Die Ware wird von Bern nach Basel gebracht."),
    ("passive", "Das Haus wurde 1990 gebaut."),
    ("sein_zu_infinitive", "Der Termin ist zu verschieben."),
    ("sein_zu_infinitive", "Das Passwort ist niemandem mitzuteilen."),
    ("haben_zu_infinitive", "Die Stadt hat viel zu bieten."),
    ("haben_zu_infinitive", "Die Schüler haben niemanden zu stören."),
    ("haben_zu_infinitive", "Die Schüler haben keinesfalls den Raum zu verlassen."),
    ("haben_zu_infinitive", "Die Mitarbeiter haben keinerlei Geschenke anzunehmen."),
    ("sich_lassen", "Er lässt sich gern beraten."),
    ("narrative_past", "Er fuhr den Wagen in die Garage."),
    ("narrative_past", "Der Ring stammte aus Italien."),
]


def proposed(parser, text, following=""):
    [sentence] = parser.parse([text])
    structure = Structure(sentence)
    demands = demands_of(structure, find_patterns(structure))
    return {
        each.code: " ".join(each.sentences) for each in candidates(sentence, structure, demands, following)
    }


def test_every_rule_has_titles_and_examples():
    assert {rule.__name__ for rule in RULES} == set(REWRITES) == set(PROPOSED)


@pytest.mark.parametrize(
    ("code", "text", "expected"), [(code, *pair) for code, pairs in PROPOSED.items() for pair in pairs]
)
def test_a_rule_inflects_and_orders_its_wording(parser, code, text, expected):
    assert proposed(parser, text).get(code) == expected


@pytest.mark.parametrize(("code", "text"), LEFT_ALONE)
def test_a_rule_proposes_nothing_where_form_or_sense_is_unsure(parser, code, text):
    assert code not in proposed(parser, text)


def test_a_noun_keeps_its_gender_if_the_next_sentence_refers_to_it(parser):
    text = "Sie leitet ein Unternehmen."
    assert proposed(parser, text, "Die Arbeit macht Spaß.") == {"word": "Sie leitet eine Firma."}
    assert proposed(parser, text, "Es baut Möbel.") == {}
