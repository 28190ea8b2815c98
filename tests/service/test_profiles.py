"""A class profile is applied when results are read."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO

import pytest

from lesbar.backups import restore_backup, write_backup
from shared.result import LEVELS, RANKS
from shared.settings import Settings
from shared.storage import tables
from shared.target import USUAL, Target, set_target
from tests.service.rig import EASY, HARD_SENTENCE, MIXED, Rig, accepted, refusal, zipped
from tests.service.test_links import link
from worker.extract.blocks import Source
from worker.training.levels import own_passages

PASSIVE = "Das Gemüse wird von den Kindern zubereitet."


def put(client, name="7a", level="A2", **known):
    response = client.put(f"/v1/profiles/{name}", json={"level": level, **known})
    assert response.status_code == 200, response.text
    return response.json


@pytest.fixture(scope="module")
def results(analyzer):
    texts = [passage.text for passage in own_passages()[::25]] + [PASSIVE, MIXED, f"Gebühren\n\n{EASY}"]
    return [analyzer.analyze(Source(text)) for text in texts]


def judged(result, target):
    set_target(result, target)
    return result.summary.model_copy(update={"profile": None}), [each.barrier for each in result.sentences]


def knowing(level, entries):
    words = [entry.lemma for entry in entries if hasattr(entry, "lemma")]
    return Target.of_profile("7a", level, words, [entry.code for entry in entries if hasattr(entry, "code")])


@pytest.mark.parametrize("level", LEVELS)
def test_a_profile_that_adds_nothing_judges_as_its_level(results, level):
    for result in results:
        usual = [
            entry for entry in [*result.vocabulary, *result.grammar] if RANKS[entry.level] <= RANKS[level]
        ]
        plain = judged(result, level)
        assert judged(result, knowing(level, [])) == plain
        assert judged(result, Target.of_profile("7a", level, ["Quokka"], [])) == plain
        assert judged(result, knowing(level, usual)) == plain


@pytest.mark.parametrize("level", LEVELS[:3])
def test_knowing_more_never_makes_a_text_fit_less(results, level):
    brought_within_reach = 0
    for result in results:
        entries = [
            entry for entry in [*result.vocabulary, *result.grammar] if RANKS[entry.level] > RANKS[level]
        ]
        random.Random(0).shuffle(entries)
        first = before = judged(result, level)[0]
        for count in range(1, len(entries) + 1):
            after, _ = judged(result, knowing(level, entries[:count]))
            assert after.known >= before.known
            assert set(after.barriers) <= set(before.barriers)
            assert bool(after.fits) >= bool(before.fits)
            if after.fits and after.level and not first.fits:
                assert RANKS[after.level] == RANKS[level] + 1
                assert 1 - after.known <= USUAL[level].new_words + 1e-9
                assert len(after.barriers) / after.sentences <= USUAL[level].barriers
            before = after
        assert (before.new_words, before.new_grammar, before.known) == ([], [], pytest.approx(1, abs=0.02))
        brought_within_reach += bool(before.fits and before.level and not first.fits)
    assert brought_within_reach


def test_known_counts_running_words_and_a_split_verb_once(analyzer):
    result = analyzer.analyze(Source("Anna bereitet das Essen zu. Die Gebühr ist hoch, die Gebühr ist neu."))
    shares = [
        judged(result, Target.of_profile("7a", "A1", words, []))[0].known
        for words in ([], ["zubereiten"], ["GEBÜHR"])
    ]
    assert [round((share - shares[0]) * 13, 2) for share in shares] == [0, 1, 2]


def test_a_stored_result_is_judged_as_a_fresh_one_with_no_new_job(rig, client, analyzer):
    job = client.submit(f"{EASY} {PASSIVE}", course_id="7")
    rig.work()
    put(client)
    path = f"/v1/jobs/{job['id']}/result"
    before = client.read(path, profile="7a")["summary"]
    assert before == client.read(path, target_level="A2")["summary"] | {"profile": "7a"}
    assert (before["fits"], before["barriers"], before["new_words"]) == (False, [3], ["zubereiten"])
    assert "passive" in before["new_grammar"]

    client.patch("/v1/profiles/7a", json={"add_words": ["zubereiten"], "add_grammar": before["new_grammar"]})
    after = client.read(path, profile="7a")
    assert [after["summary"][name] for name in ("fits", "barriers", "known")] == [True, [], 1]
    target = Target.of_profile("7a", "A2", ["zubereiten"], before["new_grammar"])
    assert after == analyzer.analyze(Source(f"{EASY} {PASSIVE}"), target_level=target).model_dump(mode="json")
    document = f"/v1/documents/{job['document_id']}"
    assert not any(
        each["barrier"] for each in client.read_all(f"{document}/versions/1/sentences", profile="7a")
    )
    assert client.read(f"{document}/comparison", profile="7a", to=1, **{"from": 1})["after"]["summary"][
        "fits"
    ]
    assert client.read("/v1/documents", profile="7a")["items"][0]["new_words"] == 0
    assert (
        client.post("/web/report", json={"course_id": "7", "title": "", "profile": "7a"}).status_code == 200
    )
    assert (rig.work(), rig.count(tables.jobs)) == (0, 1)


def test_a_draft_is_judged_for_a_profile_as_a_saved_text_is(rig, client):
    text = " ".join([*[EASY] * 20, PASSIVE, HARD_SENTENCE])
    jobs = [client.submit(text), client.submit(text, draft=True)]
    rig.work()
    put(client, words=["zubereiten"], grammar=["passive"])
    jobs.append(client.submit(text, draft=True))
    rig.work()
    saved, draft, later = (client.read(f"/v1/jobs/{job['id']}/result", profile="7a") for job in jobs)
    assert saved == draft == later
    assert "zubereiten" not in draft["summary"]["new_words"]


def test_the_request_goes_before_the_text_and_the_text_before_its_course(rig, client):
    put(client, "course", "A1")
    put(client, "text", "B2")
    accepted(
        client.upload("/v1/batches", zipped({"a.txt": MIXED}), "a.zip", course_id="7", target_level="B1")
    )
    rig.work()
    (listed,) = client.read_all("/v1/documents")
    document = f"/v1/documents/{listed['id']}"

    def target(**query):
        draft = client.submit(EASY, draft=True, document_id=listed["id"])
        rig.work()
        paths = [
            document,
            f"{document}/versions/1/result",
            *(f"/v1/jobs/{key}/result" for key in (listed["job_id"], draft["id"])),
        ]
        answers = [client.read(path, **query)["summary"] for path in paths]
        answers += client.read("/v1/courses/7/summary", **query)["documents"]
        (found,) = {(answer["target_level"], answer["profile"]) for answer in answers}
        return found

    assert target() == ("B1", None)
    client.patch("/v1/courses/7", json={"target_level": "A2"})
    assert target() == ("A2", None)
    assert client.patch("/v1/courses/7", json={"profile": "course"}).json["profile"] == "course"
    assert target() == ("A1", "course")
    assert client.patch(document, json={"profile": "text"}).json["profile"] == "text"
    assert target() == ("B2", "text")
    assert (target(target_level="C1"), target(profile="course")) == (("C1", None), ("A1", "course"))
    client.patch(document, json={"target_level": "B1"})
    assert target() == ("B1", None)
    client.patch(document, json={"target_level": None})
    client.delete("/v1/profiles/course")
    assert target() == ("A2", None)


def test_jobs_batches_and_archives_remember_a_profile(rig, client):
    put(client)
    client.submit(EASY, external_id="page", profile="7a")
    job = client.submit(MIXED, external_id="page")
    batch = client.submit_batch({"text": EASY, "profile": "7a"}, {"text": EASY, "profile": "7b"})
    draft = client.submit(EASY, draft=True, profile="7a")
    accepted(client.upload("/v1/batches", zipped({"a.txt": EASY}), "a.zip", course_id="7", profile="7a"))
    rig.work()
    for each in (job, batch["items"][0], draft):
        assert client.read(f"/v1/jobs/{each['id']}/result")["summary"]["profile"] == "7a"
    assert batch["items"][1]["error"]["code"] == "unknown_profile"
    assert client.read("/v1/courses/7/summary")["documents"][0]["profile"] == "7a"
    assert refusal(client.get(f"/v1/jobs/{job['id']}/result?profile=7b")) == (422, "unknown_profile")


def test_a_course_is_ranked_and_counted_for_its_profile(rig, client):
    for title, text in (("hard", HARD_SENTENCE), ("passive", PASSIVE), ("easy", EASY)):
        client.submit(text, course_id="7", title=title)
    rig.work()
    put(client)
    assert client.patch("/v1/courses/7", json={"profile": "7a"}).json["too_hard"] == 2
    for sort in ("known", "new_words", "new_grammar"):
        members = client.read("/v1/courses/7/summary", sort=sort)["documents"]
        assert [member["title"] for member in members] == ["easy", "passive", "hard"]
    assert (members[1]["known"], members[1]["new_words"]) == (round(6 / 7, 4), 1)

    chapter = client.submit(PASSIVE, draft=True)
    assert refusal(client.post("/v1/profiles/7a/chapters", json={"job_id": chapter["id"]}))[0] == 409
    rig.work()
    profile = client.post("/v1/profiles/7a/chapters", json={"job_id": chapter["id"]}).json
    assert ("zubereiten" in profile["words"], "passive" in profile["grammar"]) == (True, True)
    assert (
        client.read("/v1/courses/7/summary")["too_hard"] == client.read_all("/v1/courses")[0]["too_hard"] == 1
    )


def test_a_word_list_adds_to_a_profile_and_says_what_it_took(client):
    put(client, words=["Antrag"])
    answer = client.upload(
        "/v1/profiles/7a/word-list", "Lektion 1\ndie Gebühr, -en".encode("cp1252"), "l.txt"
    ).json
    assert answer["taken"] == [{"line": 2, "text": "die Gebühr, -en", "words": ["Gebühr"]}]
    assert answer["left_out"] == [{"line": 1, "text": "Lektion 1", "reason": "title"}]
    pasted = client.post("/v1/profiles/7a/word-list", json={"text": "gebühr\nsich freuen"}).json
    assert pasted["profile"]["words"] == ["Antrag", "Gebühr", "freuen"]
    assert refusal(client.upload("/v1/profiles/7a/word-list", b"%PDF", "l.pdf")) == (
        422,
        "unreadable_word_list",
    )


def test_colleagues_who_change_a_profile_together_lose_nothing(rig, client):
    put(client, words=["alt"], grammar=["passive"])
    changes = [{"add_words": [f"Wort{number}"]} for number in range(16)]
    changes += [{"remove_words": ["ALT"]}, {"remove_grammar": ["passive"]}, {"level": "B1"}]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda change: rig.client().patch("/v1/profiles/7a", json=change), changes))
    profile = client.read("/v1/profiles/7a")
    assert set(profile["words"]) == {f"Wort{number}" for number in range(16)}
    assert (profile["grammar"], profile["level"]) == ([], "B1")
    assert put(client, **profile)["words"] == profile["words"]


def test_a_course_has_its_own_profiles_and_only_reads_one_set_from_outside(rig, client):
    client.submit(course_id="7")
    seven, eight = link(rig, client, course_id="7"), link(rig, client, course_id="8")
    callers = [client, seven, eight, rig.client("other")]
    for number, caller in enumerate(callers):
        assert caller.get("/v1/profiles/7a").status_code == 404
        put(caller, words=[f"Wort{number}"])
    assert [caller.read("/v1/profiles/7a")["words"] for caller in callers] == [[f"Wort{n}"] for n in range(4)]
    assert {each["name"] for each in client.read_all("/v1/profiles", limit=1)} == {"7a", "7/7a", "8/7a"}
    assert eight.get("/v1/profiles/7/7a").status_code == 404

    put(client, "school")
    assert refusal(seven.patch("/v1/courses/7", json={"profile": "school"})) == (422, "unknown_profile")
    client.patch("/v1/courses/7", json={"profile": "school"})
    assert [(each["name"], each["editable"]) for each in seven.read_all("/v1/profiles")] == [
        ("7a", True),
        ("school", False),
    ]
    for method in ("PUT", "PATCH", "DELETE"):
        assert refusal(seven.open("/v1/profiles/school", method=method, json={"level": "C1"})) == (
            403,
            "shared_profile",
        )


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("a/b", {}),
        ("a" * 101, {}),
        ("a%0Ab", {}),
        ("a", {"level": "C3"}),
        ("a", {"grammar": ["passiv"]}),
        ("a", {"words": [" "]}),
        ("a", {"words": ["a\0"]}),
        ("a", {"words": ["a" * 101]}),
        ("a", {"words": ["a"] * 20_001}),
    ],
)
def test_a_bad_profile_is_refused(client, name, body):
    assert refusal(client.put(f"/v1/profiles/{name}", json={"level": "A2"} | body)) == (422, "invalid_field")


def test_profiles_are_limited_in_size_and_number(client, monkeypatch):
    put(client, words=[f"Wort{number}" for number in range(20_000)])
    assert refusal(client.patch("/v1/profiles/7a", json={"add_words": ["mehr"]})) == (
        422,
        "profile_too_large",
    )
    monkeypatch.setattr("shared.storage.profiles.MAX_PROFILES_OF_TENANT", 1)
    assert refusal(client.put("/v1/profiles/7b", json={"level": "A2"})) == (409, "too_many_profiles")


@pytest.mark.parametrize("path", ["/v1/profiles/7/7a", "/v1/courses/7", "/v1/tenant"])
def test_a_profile_is_exported_and_erased(rig, client, path):
    put(link(rig, client, course_id="7"), words=["Quokkazucht"])
    records = map(json.loads, client.get("/v1/export").text.splitlines())
    assert [record["words"] for record in records if record["record"] == "profile"] == [["Quokkazucht"]]
    assert client.delete(path).status_code == 204
    assert "Quokkazucht" not in rig.everything_stored()


def test_a_backup_holds_profiles_and_what_a_course_is_judged_for(rig, client, tmp_path, redis_url):
    profile = put(client, words=["Gebühr"], grammar=["passive"])
    client.submit(course_id="7")
    course = client.patch("/v1/courses/7", json={"title": "Deutsch", "profile": "7a"}).json
    write_backup(rig.settings, backup := BytesIO())
    url = f"sqlite:///{tmp_path / 'restored.db'}"
    restore_backup(Settings(database_url=url), BytesIO(backup.getvalue()))
    restored = Rig(None, database_url=url, redis_url=redis_url)
    with closing(restored.backend):
        same = restored.app.test_client().sign_in(client.key)
        assert (same.read("/v1/profiles/7a"), same.read_all("/v1/courses")) == (profile, [course])
