from pathlib import Path

import conllu
import msgspec
import pytest
from click.testing import CliRunner

from lesbar.cli import main
from shared import limits
from shared.errors import InputError
from worker.extract.blocks import Source
from worker.parse.conllu import read_conllu, read_sentences
from worker.reader import read

HERE = Path(__file__).parent
TREEBANK = (HERE / "treebank.conllu").read_text("utf-8")


def trees(reading):
    return [
        (s.sentence.text, list(map(msgspec.structs.astuple, s.sentence.tokens))) for s in reading.sentences
    ]


def rows(*lines):
    """ID, form, HEAD and DEPREL of each line."""
    return "".join("{}\t{}\t_\tNOUN\tNN\t_\t{}\t{}\t_\t_\n".format(*line.split()) for line in lines)


def test_a_contraction_is_one_word_at_its_own_offsets():
    tokens = read_conllu(TREEBANK).sentences[0].sentence.tokens
    zum = tokens[2]
    assert [token.form for token in tokens[1:5]] == ["gehen", "zum", "Markt", "und"]
    assert (zum.start, zum.end, zum.lemma, zum.tag, zum.head, zum.relation) == (
        10,
        13,
        "zu",
        "APPRART",
        3,
        "case",
    )
    assert zum.morph == {"Case": "Dat", "Gender": "Masc", "Number": "Sing"}
    assert [token.head for token in tokens] == [1, -1, 3, 1, 7, 7, 7, 3, 1]


def test_hyphenated_words_and_relative_clauses_come_out_as_from_our_parser():
    tokens = read_conllu(TREEBANK).sentences[2].sentence.tokens
    assert (tokens[3].form, tokens[3].lemma, tokens[3].relation) == ("E-Mails", "E-Mail", "obj")
    assert (tokens[7].form, tokens[7].relation, tokens[7].head) == ("kommen", "acl:relcl", 3)
    assert [token.form for token in read_sentences(TREEBANK)[2].tokens[3:6]] == ["E", "-", "Mails"]


def test_offsets_index_the_readings_text():
    reading = read_conllu(TREEBANK.replace("# text = Der Kurs", "# newpar\n# text = Der Kurs"))
    assert [placed.block for placed in reading.sentences] == [0, 0, 0, 1, 1]
    assert "kommen.\n\nDer Kurs beginnt am Montag. Ist" in reading.text
    assert all(reading.text.startswith(placed.sentence.text, placed.start) for placed in reading.sentences)


@pytest.mark.parametrize(
    "saved",
    [
        TREEBANK.replace("\n", "\r\n"),
        "\ufeff" + TREEBANK.rstrip(),
        TREEBANK.replace("\n\n", "\n \n\n"),
        TREEBANK.replace("\t", "   "),
        TREEBANK.replace("ü", "u\u0308"),
        TREEBANK.replace("# text =", "# note ="),
        TREEBANK.replace("# text = Wir", "# text = Ihr"),
        TREEBANK.replace("\n3-4\tzum", "\n2.1\tx\t_\t_\t_\t_\t_\t_\t_\t_\n3-4\tzum"),
    ],
    ids=["CRLF", "BOM", "blank lines", "spaces", "decomposed", "no text", "stale text", "empty node"],
)
def test_a_file_as_people_save_it_reads_the_same(saved):
    assert trees(read_conllu(saved)) == trees(read_conllu(TREEBANK))


def test_missing_stts_tags_follow_from_the_universal_ones():
    lines = [line.split("\t") for line in TREEBANK.splitlines()]
    without = "\n".join("\t".join([*line[:4], "_", *line[5:]] if line[1:] else line) for line in lines)
    assert trees(read_conllu(without)) == trees(read_conllu(TREEBANK))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("# text = Haus\n1\tHaus\tHaus\n", 2, "3 columns"),
        (rows("1 Haus 0 root").replace("NOUN", ""), 1, "empty column"),
        (rows("eins Haus 0 root"), 1, "ID"),
        (rows("1 Haus 0 root", "3 Hof 1 conj"), 2, "2 is due"),
        (rows("1 Haus 0 root", "1 Hof 0 root"), 2, "blank line"),
        (rows("1 Haus 0 root", "2 Hof 7 conj"), 2, "HEAD"),
        (rows("1 Haus 0 root", "2 Hof -1 conj"), 2, "HEAD"),
        (rows("1 Haus _ _"), 1, "plain text"),
        (rows("1 Haus 0 root", "2 Hof 1 nk"), 2, "Universal Dependencies"),
        (rows("1 Haus 0 root", "2 Hof 0 root"), 2, "second root"),
        (rows("1 Haus 0 root", "2 Hof 3 conj", "3 Tor 2 conj"), 2, "never lead to a root"),
        (rows("1 Haus 1 conj"), 1, "never lead to a root"),
        (rows("1-3 Haus _ _", "1 Hau 0 root", "2 s 1 dep"), 4, "multi-word token"),
        (rows("1-2 Haus _ _", "1 Hau 0 root", "2-3 Hof _ _"), 3, "overlaps"),
        (rows("1 Haus 0 root").replace("NOUN\tNN", "_\t_"), 1, "neither UPOS nor XPOS"),
    ],
)
def test_a_fault_is_named_with_its_line_and_without_the_text(text, line, cause):
    with pytest.raises(InputError) as raised:
        read_conllu(text)
    assert raised.value.code == "invalid_conllu"
    assert raised.value.message.startswith(f"Line {line} ")
    assert cause in raised.value.message
    assert "Haus" not in raised.value.message


def test_a_tree_without_words_is_skipped():
    reading = read_conllu(rows("1 *** 0 root"))
    assert (reading.sentences, [skipped.text for skipped in reading.skipped]) == ([], ["***"])


def test_the_limit_on_text_holds(monkeypatch):
    monkeypatch.setattr(limits, "MAX_TEXT_CHARACTERS", 100)
    with pytest.raises(InputError, match="over 100 characters"):
        read_conllu(TREEBANK)


@pytest.fixture
def run(parser, monkeypatch):
    monkeypatch.setattr("worker.parse.parsers.load_parser", lambda settings: parser)
    return lambda *arguments, **options: CliRunner().invoke(main, ["parse", *map(str, arguments)], **options)


def test_the_commands_output_reads_back_to_the_same_trees(run, parser):
    output = run(HERE / "prose.txt").stdout
    reading = read(Source((HERE / "prose.txt").read_bytes()), parser)
    assert len(reading.sentences) > 20
    assert trees(read_conllu(output)) == trees(reading)
    words = [word for sentence in conllu.parse(output) for word in sentence]
    spans = [(int(word["misc"]["start_char"]), int(word["misc"]["end_char"])) for word in words]
    assert [reading.text[start:end] for start, end in spans] == [word["form"] for word in words]


def test_the_command_reads_standard_input(run):
    assert "\n3\tzum\tzu\tADP\tAPPRART\t" in run("-", input="Wir gehen zum Markt.").stdout


def test_the_command_names_a_files_fault(run, tmp_path):
    (tmp_path / "bad.conllu").write_text(rows("1 Haus 5 root"))
    result = run(tmp_path / "bad.conllu")
    assert result.exit_code == 1
    assert "Line 1 " in result.stderr
