import csv
import json
import re

import pytest

from worker.training.klexikon import excerpt, is_table_topic, read_klexikon
from worker.training.lexica import read_lexica
from worker.training.word_tables import read_table_texts

WIKIPEDIA = """Die Aale (von lat. anguilla (Aal)), auch „Schlangenfische“ genannt, wandern.[3]
Sie leben im Meer.

== Verbreitung

* Europa und Asien sind dabei.
Es gilt {\\displaystyle a+b} für alle.
Weitere Arten im Überblick
Aale fehlen am Pol.
"""


def test_an_article_is_read_without_what_gives_its_site_away(tmp_path):
    for site, text in (("klexikon", "Der Aal ist ein Fisch.\n"), ("wiki", WIKIPEDIA)):
        (tmp_path / "klexikon" / "train" / site).mkdir(parents=True)
        (tmp_path / "klexikon" / "train" / site / "Der_Aal.txt").write_text(text, "utf-8")
    (topic,) = read_klexikon(tmp_path)
    first = 'Die Aale, auch "Schlangenfische" genannt, wandern.'
    assert (topic.title, topic.children) == ("Der Aal", [["Der Aal ist ein Fisch."]])
    assert topic.adult == [[first, "Sie leben im Meer."], ["Aale fehlen am Pol."]]
    assert excerpt(topic.adult, 7) == [first, "Sie leben im Meer."]


def test_lexica_s_levels_are_read_as_paragraphs_of_sentences(tmp_path):
    texts = {
        "miniklexi": " Aale sind Fische. Sie sind lang.<eop>Man isst sie.<eop>",
        "klexi": "Der Aal ist ein Fisch.",
        "wiki": "Der Aal(Anguilla),auch „Flussaal“genannt, wandert.",
    }
    (tmp_path / "lexica").mkdir()
    for level, text in texts.items():
        articles = {level: [{"title": "Aal", "id": 0, "text": text}]}
        (tmp_path / "lexica" / f"{level}_corpus.txt").write_text(json.dumps(articles))
    (topic,) = read_lexica(tmp_path)
    assert topic.levels == (
        [["Aale sind Fische.", "Sie sind lang."], ["Man isst sie."]],
        [["Der Aal ist ein Fisch."]],
        [['Der Aal, auch "Flussaal" genannt, wandert.']],
    )


def test_a_topic_is_on_one_side_however_its_title_is_written():
    sides = [is_table_topic(f"Thema {number} (Fluß)") for number in range(1000)]
    assert sides == [is_table_topic(f"thema_{number}_fluss") for number in range(1000)]
    assert 450 < sum(sides) < 550


@pytest.mark.corpora
def test_the_tables_have_seen_no_rated_article(corpora):
    def opening(sentence):
        return re.sub("[^a-zA-Z]", "", sentence[:100])[:60]

    with (corpora / "textcomplexityde" / "source.csv").open(encoding="cp1252") as file:
        rows = list(csv.DictReader(file))
    rated = {opening(row["Sentence"]) for row in rows if len(opening(row["Sentence"])) == 60}
    texts = read_table_texts(corpora)
    paragraphs = (paragraph for article in texts.adult for paragraph in article)
    assert not rated.intersection(opening(sentence) for paragraph in paragraphs for sentence in paragraph)
    assert not [
        row["Article"] for row in rows if "wikipedia" in row["Link"] and is_table_topic(row["Article"])
    ]
