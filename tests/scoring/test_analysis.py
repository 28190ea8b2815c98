import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shared.errors import InputError
from shared.model_files import MODELS
from shared.result import LEVELS
from shared.target import set_target
from worker import analysis
from worker.extract.blocks import Source
from worker.features.catalogue import BY_NAME
from worker.scoring.sentences import score_sentences, shipped_model

EASY = (
    "Ich wohne in einer kleinen Stadt. Am Morgen trinke ich Kaffee. Dann fahre ich mit dem Bus zur Arbeit. "
    "Meine Kollegen sind nett. Am Abend koche ich gern. Manchmal sehe ich einen Film."
)
HARD = (
    "Die seit der Jahrhundertwende zu beobachtende Ausdifferenzierung der Erwerbsbiografien stellt die auf "
    "kontinuierliche Beitragszahlung ausgerichteten Sicherungssysteme vor erhebliche Herausforderungen. "
    "Inwieweit eine stärkere Steuerfinanzierung die daraus resultierenden Deckungslücken zu kompensieren "
    "vermag, wird in der finanzwissenschaftlichen Literatur kontrovers diskutiert. "
    "Kritiker wenden ein, die Entkopplung von Beitrag und Leistung untergrabe das Äquivalenzprinzip."
)


@pytest.fixture(scope="module")
def analyze(analyzer):
    return lambda text, **options: analyzer.analyze(Source(text), **options)


@pytest.fixture(scope="module")
def sentence(analyze):
    def only(text):
        (found,) = analyze(text).sentences
        return found

    return only


def test_a_beginners_text_and_an_academic_one_lie_at_opposite_ends(analyze):
    easy, hard = analyze(EASY).summary, analyze(HARD).summary
    assert (easy.level, hard.level) == ("A1", "C1")
    assert easy.score.max < 2 < 3.5 < hard.score.mean
    assert easy.p_adult < 0.1 < 0.9 < hard.p_adult


def test_a_result_names_its_model_and_parser(analyze):
    model = analyze(EASY).model
    assert re.fullmatch(r"r\d+-[0-9a-f]{12}", model.version)
    assert model.parser.startswith("spacy/de_core_news_md")


@pytest.mark.parametrize("text", ["", " \n", "12 345", "Kapitel 3"])
def test_text_without_prose_succeeds_with_no_score(analyze, text):
    result = analyze(text, target_level="B1", features=True)
    summary = result.summary
    assert result.sentences == []
    assert (summary.score, summary.level, summary.p_adult, summary.fits) == (None, None, None, None)
    assert summary.level_reason == "no_prose"


def test_too_little_text_has_scores_but_no_level_and_says_why(analyze):
    summary = analyze("Der Bus kommt gleich.", target_level="A1").summary
    assert (summary.level, summary.level_reason, summary.fits) == (None, "too_little_text", True)
    assert summary.score.mean < 1.5


def test_a_sentence_has_the_same_result_alone_and_in_a_text_of_several_batches(analyze, sentence):
    crowd = analyze(" ".join([EASY, HARD] * 40)).sentences
    for within in crowd[-9:]:
        alone = sentence(within.text)
        assert (alone.score, *alone.interval) == pytest.approx((within.score, *within.interval), abs=2e-4)
        impacts = {reason.code: reason.impact for reason in within.reasons}
        assert {reason.code: reason.impact for reason in alone.reasons} == pytest.approx(impacts, abs=2e-3)


@pytest.mark.parametrize("text", [EASY, HARD, f"{EASY} {HARD}"], ids=["easy", "hard", "mixed"])
def test_length_alone_does_not_change_the_level(analyze, text):
    once, often = analyze(text).summary, analyze("\n\n".join([text] * 25)).summary
    assert often.level == once.level
    assert often.level_probabilities == pytest.approx(once.level_probabilities, abs=1e-3)
    assert dict(often.formulas) == pytest.approx(dict(once.formulas), abs=1e-3)


def test_a_long_text_is_judged_by_excerpts_from_all_of_it(analyze):
    assert 0.3 < analyze(" ".join([EASY] * 60 + [HARD] * 40)).summary.p_adult < 0.7


# None of these sentences, and none of their rare words, is among those that the model was fitted on.
@pytest.mark.parametrize(
    "text",
    [
        "Die Präklusion obsiegt.",
        "Der Lieferant exkulpiert sich.",
        "Die Sepsis exazerbiert.",
        "Das Vorkaufsrecht ist dinglich gesichert.",
        "Die Pönale wird saldiert.",
    ],
)
def test_a_short_sentence_of_rare_or_official_words_is_not_easy(sentence, text):
    found = sentence(text)
    assert found.score > 2.2
    assert found.reasons[0].code == "rare_word"


@pytest.mark.parametrize(
    "text",
    [
        "Hallo!",
        "Ja.",
        "Der Hund bellt.",
        "Wo ist der Bahnhof?",
        "Ich esse gern Erdbeeren.",
        "Mach die Tür zu!",
    ],
)
def test_a_short_everyday_sentence_is_easy(sentence, text):
    assert 1 < sentence(text).score < 1.5


def test_easy_sentences_keep_their_order(sentence):
    texts = [
        "Wir essen.",
        "Wir essen heute im Garten.",
        "Wir essen heute im Garten, weil das Wetter endlich schön ist.",
    ]
    first, second, third = (sentence(text).score for text in texts)
    assert first < second < third


@pytest.mark.parametrize(
    ("plain", "typed"),
    [
        ("Die Sachbearbeiter prüfen den Mietvertrag.", "Die Sach-Bearbeiter prüfen den Miet-Vertrag."),
        ('Er nennt das Buch "spannend" und lacht.', "Er nennt das Buch „spannend“ und lacht."),
        ("Die Lehrer planen ein großes Fest.", "Die Lehrer:innen planen ein großes Fest."),
    ],
)
def test_how_a_word_is_typed_makes_it_no_easier_and_hardly_harder(sentence, plain, typed):
    assert -0.03 < sentence(typed).score - sentence(plain).score < 0.15


def test_barriers_are_the_sentences_above_the_threshold_hardest_first(analyze):
    result = analyze(f"{EASY} {HARD}", target_level="A2")
    summary = result.summary
    assert [found.barrier for found in result.sentences] == [False] * 6 + [True] * 3
    assert sorted(summary.barriers) == [6, 7, 8]
    hardest_first = [result.sentences[position].score for position in summary.barriers]
    assert hardest_first == sorted(hardest_first, reverse=True)
    assert summary.fits is False
    thresholds = [summary.barrier_thresholds[level] for level in LEVELS]
    assert thresholds == sorted(thresholds)


def test_a_result_can_be_judged_again_for_another_level(analyze):
    result = analyze(HARD, target_level="A1")
    set_target(result, "C1")
    assert result == analyze(HARD, target_level="C1")
    assert result.summary.fits
    set_target(result, None)
    assert result == analyze(HARD)


def test_reasons_point_at_their_words_and_come_largest_first(analyze):
    result = analyze("😀 Das ist gut. Die Remuneration wird vom Chef bezahlt.")
    reasons = result.sentences[-1].reasons
    marked = [(reason.code, [result.text[start:end] for start, end in reason.spans]) for reason in reasons]
    assert marked == [("rare_word", ["Remuneration"]), ("passive", ["wird", "bezahlt"])]
    assert reasons[0].impact > reasons[1].impact >= 0


@pytest.mark.parametrize(
    ("code", "text", "rewritten"),
    [
        ("rare_word", "Der Chef moniert die Pause.", "Der Chef verlängert die Pause."),
        (
            "rare_word",
            "Wir haben gestern ein Palimpsest gefunden.",
            "Wir haben gestern ein Dokument gefunden.",
        ),
        ("long_compound", "Die Grundstücksverkehrsgenehmigung fehlt noch.", "Die Erlaubnis fehlt noch."),
        (
            "long_sentence",
            "Am Samstag fahren wir mit den Kindern und den Nachbarn an den See und bleiben dort bis zum "
            "Abend und essen dann alle zusammen in einem kleinen Restaurant am Wasser.",
            "Am Samstag fahren wir mit den Kindern und den Nachbarn an den See.",
        ),
    ],
)
def test_an_impact_is_near_what_a_rewrite_really_gains(sentence, code, text, rewritten):
    before = sentence(text)
    gain = before.score - sentence(rewritten).score
    assert before.reasons[0].code == code
    assert gain / 2.5 < before.reasons[0].impact < gain * 2.5


def test_features_come_only_on_request_with_null_for_undefined(analyze):
    assert "features" not in analyze(EASY).model_dump_json()
    result = json.loads(analyze(EASY, features=True).model_dump_json())
    document, first = result["summary"]["features"], result["sentences"][0]["features"]
    assert list(document) == list(first) == list(BY_NAME)
    assert (document["words"], first["words"], first["noun_overlap_local"]) == (33, 6, None)


def test_features_of_too_many_sentences_are_refused_by_name(analyze, monkeypatch):
    monkeypatch.setattr(analysis, "MAX_SENTENCES_WITH_FEATURES", 5)
    with pytest.raises(InputError, match="at most 5 sentences"):
        analyze(EASY, features=True)


def test_progress_rises_to_one_and_can_stop_the_analysis(analyze):
    shares = []
    analyze(" ".join([HARD] * 200), progress=shares.append)
    assert len(shares) > 3
    assert shares == sorted(shares)
    assert shares[-1] == 1
    with pytest.raises(ZeroDivisionError):
        analyze(HARD, progress=lambda share: share / 0)


@given(
    st.lists(
        st.sampled_from([*HARD.split(), *EASY.split(), "😀.", "___", "[Formel]", "\n\n", "7.", "„", "Ω!"])
    )
)
def test_any_text_gives_finite_ordered_numbers_and_exact_offsets(analyze, words):
    result = analyze(" ".join(words), target_level="B1")
    assert type(result).model_validate_json(result.model_dump_json()) == result
    for found in result.sentences:
        assert result.text[found.start : found.end] == found.text
        assert 1 <= found.interval[0] < found.score < found.interval[1] <= 7
        for reason in found.reasons:
            assert 0 <= reason.impact < found.score - 1
            assert all(found.start <= start < end <= found.end for start, end in reason.spans)


@pytest.mark.parametrize("name", ["default", "complexity", "length"])
def test_each_shipped_model_finds_a_sentence_of_5000_words_hardest(parser, name):
    texts = [
        "Wir gehen heute ins Kino.",
        HARD.partition(". ")[0] + ".",
        " ".join(HARD.replace(".", ",").split() * 100),
    ]
    short, academic, endless = score_sentences(parser.parse(texts), shipped_model(name))
    assert 1 < short < academic < endless < 7


def test_the_models_are_small_and_hold_no_pickles():
    files = list(MODELS.iterdir())
    assert sum(file.stat().st_size for file in files) <= 25_000_000
    assert {file.suffix for file in files} == {".gz", ".json", ".md", ".npz", ".tsv"}


def test_a_sentence_of_5000_words_is_scored_as_the_hardest_of_its_text(analyze):
    endless = " ".join(HARD.replace(".", ",").split() * 110).rstrip(",") + "."
    result = analyze(f"{EASY} {endless}", target_level="B2", features=True)
    assert result.sentences[-1].words > 5000
    assert result.summary.barriers == [6]


def test_a_sentence_gets_harder_as_it_runs_on_however_plain_its_words(sentence):
    clause = "die Kinder spielen im Garten und der Vater kocht das Essen und "
    scores = [sentence(f"Ja, {clause * times}wir lachen.").score for times in (1, 4, 16, 64, 400)]
    assert scores == sorted(scores)
    assert scores[-1] > 4
