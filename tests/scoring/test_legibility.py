import codecs
import json
import re
import textwrap
from pathlib import Path

import pytest

from worker.extract.blocks import Source

PASSAGES = Path(__file__).parents[2] / "worker" / "training" / "passages"
TEXT = (
    "Die Honigbiene lebt in einem großen Staat, in dem jedes Tier eine feste Aufgabe übernimmt. Im Frühling "
    "fliegen die Arbeiterinnen täglich viele Kilometer zu den blühenden Wiesen. Wenn eine Sammlerin "
    "reichlich Nahrung findet, zeigt sie den anderen mit einem Tanz die Richtung. Der Imker öffnet die "
    "Kästen vorsichtig und schleudert den fertigen Honig aus den Waben. Im Winter rücken alle Bienen eng "
    "zusammen und wärmen ihre Königin. Leider gefährden Milben und eintönige Felder zahlreiche Völker."
)
DAMAGED = {
    "lines torn apart": "\n\n".join(textwrap.wrap(TEXT, 50)),
    "word by word": "\n\n".join(TEXT.split()),
    "letter by letter": " ".join(TEXT),
    "no spaces": TEXT.replace(" ", ""),
    "lost umlauts": re.sub("[äöüß]|fi|fl", " ", TEXT),
    "unknown signs": re.sub("[en]", "\ufffd", TEXT),
    "other letters": codecs.encode(TEXT, "rot13"),
}
TASK = "Lies die Wörter. Lerne sie. Schreibe dann Sätze.\n\n"
ORDINARY = {
    "word list": TASK
    + "der Hund, -e\ndie Katze, -n\nwarten auf\nsich freuen über\ngehen – ging – ist gegangen\n" * 9,
    "small words": TASK
    + "\n\n".join(
        ["der", "die", "das", "und", "oder", "ist", "sind", "in", "mit", "auf", "für", "von", "zu", "nicht"]
        * 3
    ),
    "quiz": "Warum bleibt Anna zu Hause?\na) weil sie krank ist\nb) weil es regnet\nc) wegen der Arbeit\n\n"
    * 6,
    "halves": TASK + "Ich bleibe heute zu Hause,\n\nweil es draußen regnet.\n\n" * 8,
    "endings": TASK
    + "Der kle___ Hu___ läu___ schn___ dur___ den gro___ Gar___ und spi___ do___ ger___. " * 4,
    "word order": TASK + "ich / heute / gehe / in / die\n\nwir / fahren / Bus / mit / dem\n\n" * 6,
    "letter grid": TASK + "h u n d x k a t z e\nm a u s q b r o t w\n" * 5,
    "no capitals": TEXT.lower(),
}


@pytest.mark.parametrize("damage", DAMAGED)
def test_a_text_that_came_out_badly_gets_no_verdict(analyzer, damage):
    summary = analyzer.analyze(Source(DAMAGED[damage]), target_level="B1").summary
    assert (summary.level, summary.fits, summary.level_reason) == (None, None, "poorly_read")


@pytest.mark.parametrize("kind", ORDINARY)
def test_an_exercise_is_not_poorly_read(analyzer, kind):
    assert analyzer.analyze(Source(ORDINARY[kind])).summary.level_reason != "poorly_read"


def test_no_graded_task_is_poorly_read(analyzer):
    lines = (PASSAGES / "task.jsonl").read_text(encoding="utf-8").splitlines()
    reasons = {analyzer.analyze(Source(json.loads(line)["text"])).summary.level_reason for line in lines}
    assert "poorly_read" not in reasons
