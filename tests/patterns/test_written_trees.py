"""The rules on parses that are written out, so that no parser's slip can hide a fault."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.features.short_trees import parse
from tests.features.test_odd_trees import RELATIONS, chain, star, steps
from worker.grammar.structure import Structure
from worker.patterns import RULES, find_patterns


def nouns(number):
    return "Wir/PPER/2/nsubj kaufen/VVFIN/0/root Brot/NN/2/obj" + " Brot/NN/3/conj" * (number - 3)


def bracket(width):
    return "Er/PPER/2/nsubj holt/VVFIN/0/root" + " sehr/ADV/2/advmod" * width + " ab/PTKVZ/2/compound:prt"


# For each code: a parse, and for each occurrence the words of its spans.
CASES = {
    "passive": [
        ("Es/PPER/3/nsubj:pass wird/VAFIN/3/aux:pass gebaut/VVPP/0/root", [["wird gebaut"]]),
        (
            "Es/PPER/4/nsubj ist/VAFIN/4/aux hier/ADV/4/advmod gebaut/VVPP/0/root worden/VAPP/4/aux:pass",
            [["ist", "gebaut worden"]],
        ),
        (
            "Es/PPER/3/nsubj wird/VAFIN/3/aux gebaut/VVPP/0/root werden/VAINF/3/aux:pass",
            [["wird gebaut werden"]],
        ),
        (
            "Es/PPER/3/nsubj wird/VAFIN/3/aux:pass gewaschen/VVPP/0/root und/KON/5/cc geschält/VVPP/3/conj",
            [["wird gewaschen", "geschält"]],
        ),
        ("Er/PPER/3/nsubj wird/VAFIN/3/aux bauen/VVINF/0/root", []),
        ("Er/PPER/3/nsubj wird/VAFIN/3/aux gebaut/VVPP/0/root haben/VAINF/3/aux", []),
        ("Er/PPER/3/nsubj wird/VAFIN/3/cop ruhig/ADJD/0/root", []),
        ("Er/PPER/3/nsubj ist/VAFIN/3/aux gekommen/VVPP/0/root", []),
        ("Es/PPER/3/nsubj:pass ist/VAFIN/3/aux:pass geöffnet/VVPP/0/root", []),
        ("Er/PPER/4/nsubj wird/VAFIN/4/aux:pass ihn/PPER/4/obj erhalten/VVPP/0/root", []),
    ],
    "subjunctive": [
        ("Er/PPER/2/nsubj käme/VVFIN/0/root/Mood=Ind", [["käme"]]),
        ("Er/PPER/2/nsubj komme/VVFIN/0/root/Mood=Ind", [["komme"]]),
        ("Ich/PPER/4/nsubj würde/VAFIN/4/aux gern/ADV/4/advmod reisen/VVINF/0/root", []),
        ("Er/PPER/4/nsubj würde/VAFIN/4/aux nie/ADV/4/advmod reisen/VVINF/0/root", [["würde", "reisen"]]),
        ("Ich/PPER/2/nsubj komme/VVFIN/0/root/Mood=Sub", []),
        ("Er/PPER/2/nsubj sagte/VVFIN/0/root/Mood=Sub|Tense=Past", []),
        ("Er/PPER/2/nsubj möchte=möchten/VMFIN/0/root/Mood=Sub|Tense=Pres Tee/NN/2/obj", []),
        ("Sei/VAIMP/2/cop/Mood=Imp leise/ADJD/0/root", []),
    ],
    "nested_clauses": [
        (
            """Ich/PPER/2/nsubj weiß/VVFIN/0/root dass/KOUS/5/mark er/PPER/5/nsubj kommt/VVFIN/2/ccomp
            wenn/KOUS/8/mark sie/PPER/8/nsubj geht/VVFIN/5/advcl""",
            [["dass er kommt wenn sie geht"]],
        ),
        (
            """Paul/NE/8/nsubj der/PRELS/3/nsubj lacht/VVFIN/1/acl hat/VAFIN/8/aux Anna/NE/8/obj
            die/PRELS/7/nsubj weint/VVFIN/5/acl gesehen/VVPP/0/root""",
            [["der lacht", "die weint"]],
        ),
        (
            """Ich/PPER/2/nsubj weiß/VVFIN/0/root dass/KOUS/5/mark er/PPER/5/nsubj kommt/VVFIN/2/ccomp
            und/KON/9/cc dass/KOUS/9/mark sie/PPER/9/nsubj geht/VVFIN/5/conj""",
            [],
        ),
        (
            """Er/PPER/2/nsubj sagt/VVFIN/0/root er/PPER/4/nsubj kommt/VVFIN/2/ccomp wenn/KOUS/7/mark
            sie/PPER/7/nsubj geht/VVFIN/4/advcl""",
            [],
        ),
    ],
    "wide_verb_bracket": [(bracket(7), [["holt", "ab"]]), (bracket(6), [])],
    "genitive_chain": [
        (
            """Die/ART/2/det Farbe/NN/0/root des/ART/4/det Autos/NN/2/nmod der/ART/6/det/Case=Gen
            Frau/NN/4/nmod""",
            [["Farbe des Autos der Frau"]],
        ),
        (
            """Die/ART/2/det Farbe/NN/0/root des/ART/4/det Autos/NN/2/nmod vor/APPR/7/case der/ART/7/det
            Tür/NN/4/nmod/Case=Dat""",
            [],
        ),
        (
            """Die/ART/2/det Farbe/NN/0/root des/ART/4/det Autos/NN/2/nmod und/KON/7/cc des/ART/7/det
            Rads/NN/4/conj/Case=Gen""",
            [],
        ),
    ],
    "nominal_style": [
        (
            """Nach/APPR/2/case Prüfung/NN/5/obl des/ART/4/det Antrags/NN/2/nmod zahlen/VVFIN/0/root
            wir/PPER/5/nsubj""",
            [["Prüfung"]],
        ),
        (
            """Bei/APPR/3/case der/ART/3/det Wohnung/NN/6/obl des/ART/5/det Vaters/NN/3/nmod
            warten/VVFIN/0/root wir/PPER/6/nsubj""",
            [],
        ),
        ("Bewegung/NN/0/root Erholung/NN/1/conj und/KON/4/cc Abwechslung/NN/1/conj", []),
    ],
    "participle_attribute": [
        (
            "der/ART/5/det am/APPRART/3/case Zug/NN/4/obl wartende/ADJA/5/amod Mann/NN/0/root",
            [["am Zug wartende"]],
        ),
        (
            "der/ART/5/det am/APPRART/3/case Zug/NN/5/nmod wartende/ADJA/5/amod Mann/NN/0/root",
            [["am Zug wartende"]],
        ),
        ("die/ART/4/det zu/PTKZU/3/mark lösende/ADJA/4/amod Aufgabe/NN/0/root", [["zu lösende"]]),
        ("der/ART/3/det wartende/ADJA/3/amod Mann/NN/0/root", []),
        ("frisch/ADJD/2/advmod gebackenes/ADJA/3/amod Brot/NN/0/root", []),
        ("der/ART/5/det auf/APPR/3/case ihn/PPER/4/obl stolze/ADJA/5/amod Mann/NN/0/root", []),
    ],
    "non_subject_prefield": [
        ("Heute/ADV/2/advmod kocht/VVFIN/0/root Anna/NE/2/nsubj", []),
        ("Den/ART/2/det Hund/NN/3/obj ruft/VVFIN/0/root Anna/NE/3/nsubj", [["Den Hund"]]),
        ("Anna/NE/2/nsubj kocht/VVFIN/0/root heute/ADV/2/advmod", []),
        ("Wann/PWAV/2/advmod kocht/VVFIN/0/root Anna/NE/2/nsubj", []),
        ("Es/PPER/2/expl kommen/VVFIN/0/root Gäste/NN/2/nsubj", []),
        ("Mir/PPER/3/obl:arg ist/VAFIN/3/cop kalt/ADJD/0/root", []),
        (
            """Die/ART/2/det Frage/NN/3/obj/Number=Sing stellen/VVFIN/0/root/Number=Plur
            Eltern/NN/3/nsubj/Number=Plur""",
            [["Die Frage"]],
        ),
        (
            """Die/ART/2/det Katze/NN/3/obj/Number=Sing jagt/VVFIN/0/root/Number=Sing die/ART/5/det
            Maus/NN/3/nsubj/Number=Sing""",
            [],
        ),
        ("Das/ART/2/det Buch/NN/3/nsubj liest=lesen/VVFIN/0/root Oma/NN/3/obj", [["Das Buch"]]),
        ("Das/ART/2/det Buch/NN/3/nsubj freut=freuen/VVFIN/0/root Oma/NN/3/obj", []),
        ("Jeden/PIAT/2/det Tag/NN/3/obj koche/VVFIN/0/root ich/PPER/3/nsubj", []),
        ("Nico/NE/2/obj kochst/VVFIN/0/root du/PPER/2/nsubj", []),
    ],
    "inversion": [
        ("Heute/ADV/2/advmod kocht/VVFIN/0/root Anna/NE/2/nsubj", [["kocht Anna"]]),
        ("Wann/PWAV/2/advmod kocht/VVFIN/0/root Anna/NE/2/nsubj", []),
    ],
    "gerundive": [
        ("die/ART/4/det zu/APPR/3/case lösende/ADJA/4/amod Aufgabe/NN/0/root", [["zu lösende"]]),
        ("bis/APPR/4/case zu/APPR/4/case steigenden/ADJA/4/amod Preisen/NN/0/root", []),
    ],
    "long_sentence": [(nouns(21), [["Wir kaufen" + " Brot" * 19]]), (nouns(20) + " ./$./2/punct", [])],
    "rare_word": [
        ("Die/ART/2/det Präklusion/NN/3/nsubj obsiegt=obsiegen/VVFIN/0/root", [["Präklusion"], ["obsiegt"]]),
        ("Wojciechowski/NE/2/nsubj telefoniertest/VVFIN/0/root 7391/CARD/2/obl ___/NN/2/obj", []),
    ],
    "long_compound": [
        ("die/ART/2/det Aufenthaltserlaubnis/NN/0/root", [["Aufenthaltserlaubnis"]]),
        ("die/ART/2/det Haustür/NN/0/root", []),
        ("die/ART/2/det Mitarbeiterinnen=Mitarbeiterin/NN/0/root", []),
    ],
}


@pytest.mark.parametrize(
    ("code", "text", "expected"), [(code, *case) for code, cases in CASES.items() for case in cases]
)
def test_a_construction_is_found_at_its_words_and_a_look_alike_is_not(code, text, expected):
    sentence = parse(text)
    assert [
        [" ".join(token.form for token in sentence.tokens[start:end]) for start, end in ranges]
        for ranges in RULES[code](Structure(sentence))
    ] == expected


# The words at which the rules for clauses and connectors start.
TRIGGERS = """
    als/KOUS ob/KOUS da/KOUS dass/KOUS so/ADV auch/ADV ohne/KOUI der/PRELS deren/PRELAT wer/PWS wo/PWAV
    nicht/PTKNEG nur/ADV sondern/KON je/ADV desto/ADV laut/APPR darauf/PROAV zu/PTKZU lösende/ADJA
    bedarf=bedürfen/VVFIN wäre/VAFIN gebaut/VVPP der/ART Frau/NN du/PPER ,/$, ?/$."""


@settings(max_examples=300)
@given(st.data())
def test_the_spans_are_sound_wherever_the_trigger_words_stand(data):
    words = data.draw(st.lists(st.sampled_from(TRIGGERS.split()), min_size=1, max_size=8))
    order = data.draw(st.permutations(range(len(words))))
    for place, index in enumerate(order):
        head = data.draw(st.sampled_from(order[:place])) + 1 if place else 0
        words[index] += f"/{head}/{data.draw(st.sampled_from(RELATIONS.split())) if head else 'root'}"
    structure = Structure(parse(" ".join(words)))
    findings = find_patterns(structure)
    assert findings.keys() == {code for code, rule in RULES.items() if any(rule(structure))}
    for occurrences in findings.values():
        for ranges in occurrences:
            edges = [edge for part in ranges for edge in part]
            assert edges == sorted(set(edges))
            assert 0 <= edges[0] < edges[-1] <= len(words)


@pytest.mark.parametrize("shape", [chain, star])
@pytest.mark.parametrize(
    "token",
    [
        "als/KOUS/mark",
        "wo/PWAV/advmod",
        "darauf/PROAV/obl",
        "bedarf=bedürfen/VVFIN/conj",
        "lösende/ADJA/amod",
    ],
)
def test_the_work_grows_in_step_with_the_number_of_trigger_words(shape, token):
    short, middle, long = (steps(shape(token, words)) for words in (100, 200, 300))
    assert long - middle <= 1.1 * (middle - short)
