import pytest


def srt(*cues):
    """A cue follows the last at once. A number is seconds of silence."""
    written, start = [], 0
    for cue in cues:
        if isinstance(cue, str):
            written.append(
                f"{len(written) + 1}\n00:00:{start:02},000 --> 00:00:{start + 2:02},000\n{cue}\n\n"
            )
        start += 2 if isinstance(cue, str) else cue
    return "".join(written)


def vtt(*cues):
    return "WEBVTT\n\nNOTE Das ist nur eine Notiz.\n\n" + srt(*cues).replace(",000", ".000")


@pytest.mark.parametrize("write", [srt, vtt])
@pytest.mark.parametrize(
    ("cues", "expected"),
    [
        (
            ["Ich gehe heute mit\nmeinem Bruder", 4, "Tom ins Kino. Kommst du", "mit?"],
            ["Ich gehe heute mit meinem Bruder Tom ins Kino.", "Kommst du mit?"],
        ),
        (["Ich glaube, ...", "... dass er kommt."], ["Ich glaube, dass er kommt."]),
        (["Wir suchen die Verkehrs-", "verbindung."], ["Wir suchen die Verkehrsverbindung."]),
        (["- Kommst du?\n- Ja, gleich.", "-Wann? -Jetzt."], ["Kommst du?", "Ja, gleich.", "Wann?", "Jetzt."]),
        (["Er kommt", "– wie immer – zu spät."], ["Er kommt – wie immer – zu spät."]),
        (['{\\an8}<i>Er <font color="red">kommt</font></i> &amp; geht.'], ["Er kommt & geht."]),
        (["Ich weiß, dass 3 < 5 und 7 > 2 ist."], ["Ich weiß, dass 3 < 5 und 7 > 2 ist."]),
        (
            ["[Musik]", "(lacht) Das ist", "* Die Tür knallt. *", "sehr [hustet] gut. ♪"],
            ["Das ist sehr gut."],
        ),
        (["ANNA: Ich komme.", "TOM: Ich bleibe."], ["Ich komme.", "Ich bleibe."]),
        (["Ich gehe heute", "Ich gehe heute\nins Kino."], ["Ich gehe heute ins Kino."]),
        (["Nein!", "Nein!"], ["Nein!", "Nein!"]),
    ],
    ids=[
        "run on",
        "dots",
        "hyphen",
        "dashes",
        "aside",
        "tags",
        "no tags",
        "sounds",
        "names",
        "rolling",
        "repeated",
    ],
)
def test_cues_are_joined_into_sentences(sentences, write, cues, expected):
    assert sentences(write(*cues).encode(), f"Film.{write.__name__}") == expected


def test_a_voice_is_a_speaker_and_ends_the_last_ones_sentence(sentences, skipped):
    text = vtt(
        "<v Anna>Ich <00:00:01.000><c>komme</c>",
        "<v Anna>heute nicht",
        "<v.laut Herr Klein>Das ist schade.</v>",
    )
    assert sentences(text) == ["Ich komme heute nicht", "Das ist schade."]
    assert skipped(text) == [("speaker", "Anna:"), ("speaker", "Herr Klein:")]


@pytest.mark.parametrize("filename", ["Film.srt", "Film.vtt", "Film.txt", None])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_name_encoding_and_line_ends_change_nothing(sentences, filename, encoding):
    content = ("\n" + srt("Wir müssen", "gehen.")).replace("\n", " \r\n").encode(encoding)
    assert sentences(content, filename) == ["Wir müssen gehen."]
