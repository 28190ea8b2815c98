import json

import pytest

from tests.cli.test_analyze import lesbar, lines  # noqa: F401 (a fixture)


@pytest.fixture
def analyze(lesbar, tmp_path):  # noqa: F811
    def analyze(name, content, *options):
        (tmp_path / name).write_text(content, "utf-8")
        return lesbar("analyze", "text.txt", "--format", "json", "--profile", name, *options)

    return analyze


def test_a_profile_or_a_word_list_makes_words_known(analyze):
    runs = [
        analyze("leer.json", json.dumps({"level": "A2"})),
        analyze("7a.json", json.dumps({"level": "A2", "words": ["Remuneration"], "grammar": ["passive"]})),
        analyze("7a.txt", "Lektion 1\ndie Remuneration, -en", "--target-level", "A2"),
    ]
    empty, profile, listed = (lines(run)[0]["summary"] for run in runs)
    assert set(empty["new_words"]) - set(profile["new_words"]) == {"Remuneration"}
    assert set(empty["new_grammar"]) - set(profile["new_grammar"]) == {"passive"}
    assert (listed["profile"], listed["new_words"]) == ("7a", profile["new_words"])
    assert "line 1 left out (title): Lektion 1" in runs[2].stderr


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "Haus", "Add --target-level"),
        ("a.json", '{"level": "A2",', "Invalid JSON"),
        ("a.json", '{"level": "A2", "grammar": ["passiv"]}', "grammar.0: Is not the code"),
    ],
)
def test_a_bad_profile_is_refused_with_its_cause(analyze, name, content, cause):
    run = analyze(name, content)
    assert (run.exit_code, cause in run.stderr) == (2, True)
