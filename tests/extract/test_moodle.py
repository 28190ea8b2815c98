import base64
import io
import json
import tarfile

import pytest

from benchmarks.documents import WRITERS
from shared import limits
from tests.extract.test_courses import PRIVATE, fields, items, tarred, texts
from worker.extract.courses import read_course
from worker.extract.formats import extract

SITE = "https://lms.example/moodle"


def record(tag, inner="", id=1, **values):
    return f'<{tag} id="{id}">{fields(**values)}{inner}</{tag}>'


def backup(activities, files=(), sections=(), scope="course", site=SITE, others=None):
    """An activity is a module, its record and any settings. Like its context, it is numbered from 1."""
    members, listed, outline, index = {}, "", "", ""
    for number, (module, inner, *settings) in enumerate(activities, 1):
        own = {"visible": 1, "sectionid": 1} | dict(*settings)
        directory = f"activities/{module}_{number}"
        listed += record(
            "activity", moduleid=number, modulename=module, title="Titel", directory=directory, **own
        )
        members[f"{directory}/module.xml"] = record("module", **own)
        members[f"{directory}/{module}.xml"] = (
            f'<activity contextid="{number}">{record(module, inner)}</activity>'
        )
    for number, own in enumerate(sections, 1):
        directory = f"sections/section_{number}"
        outline += record("section", sectionid=number, directory=directory, parentcmid=own.get("parent", ""))
        members[f"{directory}/section.xml"] = record("section", id=number, number=number - 1, **own)
    for number, (component, area, owner, name, content) in enumerate(files, 10):
        where = {"contextid": owner, "itemid": owner, "filepath": "/", "filename": name}
        index += record("file", contenthash=number, component=component, filearea=area, **where)
        members[f"files/{number}/{number}"] = content
    has_summary = "course/course.xml" in (others or {})
    about = fields(original_wwwroot=site, original_site_identifier_hash="abcdef01", original_course_id=7)
    contents = f"<activities>{listed}</activities><sections>{outline}</sections>{'<course/>' * has_summary}"
    details = record("details", record("detail", type=scope))
    members["moodle_backup.xml"] = record(
        "backup", record("information", about + details + record("contents", contents))
    )
    return tarred(members | {"files.xml": record("files", index)} | (others or {}))


def by_name(archive):
    return {item.external_id.removeprefix("moodle-abcdef01-7/"): item for item in items(archive)}


def all_texts(archive):
    return {name: texts(item) for name, item in by_name(archive).items()}


def unread(archive):
    return [(path, cause.code) for path, cause in read_course(io.BytesIO(archive)).unread]


def laid_out(item):
    return [("- " if block.kind == "list_item" else "") + block.text for block in extract(item.source)]


def question(text, qtype="essay", own="", id=1, after="", **values):
    plugin = f"<plugin_qtype_{qtype}_question>{own}</plugin_qtype_{qtype}_question>"
    return record("question", plugin + after, id, questiontext=text, qtype=qtype, **values)


def answers(*entries):
    return "".join(
        record("answer", answertext=text, fraction=credit, feedback=note) for text, credit, note in entries
    )


def entry(id, *versions):
    """Versions are questions, or a question and its status."""
    pairs = [(version, "ready") if isinstance(version, str) else version for version in versions]
    listed = "".join(
        record("question_versions", record("questions", text), version=number, status=status)
        for number, (text, status) in enumerate(pairs, 1)
    )
    return record("question_bank_entry", record("question_version", listed), id)


def category(id, *entries, parent=0):
    return record("question_category", record("question_bank_entries", "".join(entries)), id, parent=parent)


def slot(number, entry_id, version="$@NULL@$"):
    reference = record("question_reference", questionbankentryid=entry_id, version=version)
    return record("question_instance", reference, slot=number)


def quiz(slots, bank, more="", **settings):
    activities = [("quiz", record("question_instances", slots) + more), ("page", fields(content="Ja."))]
    return backup(activities, others={"questions.xml": record("question_categories", bank)}, **settings)


def asked(*arguments):
    return laid_out(by_name(quiz(*arguments))["quiz-1"])


@pytest.mark.parametrize(
    ("qtype", "text", "own", "expected"),
    [
        (
            "multichoice",
            "Wo wohnt er?",
            answers(("<p>in Bonn</p>", 1, "Genau dort."), ("in Köln", 0, ""))
            + record("multichoice", incorrectfeedback="Lesen Sie nach."),
            ["Wo wohnt er?", "- in Bonn", "- in Köln", "Genau dort.", "Lesen Sie nach."],
        ),
        (
            "truefalse",
            "Er wohnt hier.",
            answers(("True", 1, "So ist es."), ("False", 0, "")),
            ["Er wohnt hier.", "So ist es."],
        ),
        ("shortanswer", "Wer kommt?", answers(("*Anna*", 1, "Gut.")), ["Wer kommt?", "Gut."]),
        (
            "essay",
            "Schreiben Sie.",
            record("essay", graderinfo=PRIVATE, responsetemplate="Ich meine, dass …"),
            ["Schreiben Sie.", "Ich meine, dass …"],
        ),
        (
            "match",
            "Was passt?",
            record("match", questiontext="der Hund", answertext="bellt")
            + record("match", answertext="miaut"),
            ["Was passt?", "- der Hund", "- bellt", "- miaut"],
        ),
        (
            "gapselect",
            "Ich [[2]] Anna.",
            answers(("heißt", 0, "1"), ("heiße", 0, "1")),
            ["Ich heiße Anna.", "- heißt", "- heiße"],
        ),
        ("ddwtos", "Er [[1]].", answers(("kommt", 0, 'O:8:"stdClass":0:{}')), ["Er kommt.", "- kommt"]),
        ("ddmarker", "Wo ist was?", record("drag", label="das Dach"), ["Wo ist was?", "- das Dach"]),
        ("gapfill", "Ich {heiße|bin} Anna.", record("gapfill", delimitchars="{}"), ["Ich heiße Anna."]),
        ("unheard", "Zeichnen Sie.", answers(("x=3", 1, "")), ["Zeichnen Sie."]),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isalpha() else "",
)
def test_a_question_gives_its_text_then_the_options_that_are_shown_then_feedback(qtype, text, own, expected):
    assert asked(slot(1, 5), category(1, entry(5, question(text, qtype, own)))) == expected


def test_a_cloze_question_reads_with_its_right_answers():
    whole = question("Ich {#1} {#2} Hund.", "multianswer", record("multianswer", sequence="11,12"))
    typed = question("{1:SA:=habe}", "shortanswer", answers(("hat", 0.5, ""), ("hab*e", 1, "")), 11, parent=1)
    chosen = question(
        "", "multichoice", answers(("ein", 0, "Der Fall fehlt."), ("einen", 1, "")), 12, parent=1
    )
    bank = category(1, entry(5, whole), entry(6, typed), entry(7, chosen))
    assert asked(slot(1, 5), bank) == ["Ich habe einen Hund.", "- ein", "- einen", "Der Fall fehlt."]


def test_a_quiz_asks_the_chosen_or_latest_version_in_the_order_of_its_slots():
    bank = category(
        1,
        entry(5, question("Alt?"), question("Neu?"), (question("Entwurf?"), "draft")),
        entry(6, question("Gewählt?"), question("Später?")),
        entry(7, question("Unbenutzt?")),
    )
    more = record("sections", record("section", firstslot=2, heading="Teil B"))
    more += record("feedbacks", record("feedback", feedbacktext="Sie haben bestanden."))
    assert asked(slot(2, 5) + slot(1, 6, 1), bank, more) == [
        "Gewählt?",
        "Teil B",
        "Neu?",
        "Sie haben bestanden.",
    ]


def test_hints_are_read_but_no_comment_or_attempt_and_the_same_feedback_counts_once():
    after = record("question_hints", record("question_hint", hint="Denken Sie nach."))
    after += record("plugin_qbank_comment_question", record("comments", record("comment", content=PRIVATE)))
    bank = category(
        1, *(entry(n, question(f"Frage {n}?", after=after, generalfeedback="Gut.")) for n in (5, 6))
    )
    attempts = f"<attempts>{record('attempt', responsesummary=PRIVATE)}</attempts>"
    assert asked(slot(1, 5) + slot(2, 6), bank, attempts) == [
        "Frage 5?",
        "Gut.",
        "Denken Sie nach.",
        "Frage 6?",
    ]


@pytest.mark.parametrize("below", [False, True])
@pytest.mark.parametrize("release", ["3.5", "4.0", "4.3"])
def test_a_random_question_stands_for_all_that_it_may_draw(release, below):
    chosen = {"values": ["2"], "filteroptions": {"includesubcategories": below}}
    conditions = {
        "4.0": {"questioncategoryid": 2, "includingsubcategories": str(int(below))},
        "4.3": {"filter": {"category": chosen}},
    }
    source = (
        record("question_set_reference", filtercondition=json.dumps(conditions[release]))
        if release in conditions
        else fields(questioncategoryid=2, includingsubcategories=int(below))
    )
    never = [entry(8, (question("Gelöscht?"), "hidden")), entry(9, question("Lücke?", parent=3))]
    bank = category(1, entry(5, question("Oben?"))) + category(
        2, entry(6, question("Hier?")), *never, parent=1
    )
    bank += category(3, entry(7, question("Unten?")), parent=2)
    assert asked(record("question_instance", source) * 2, bank) == ["Hier?", "Unten?"][: 1 + below]


def test_a_quiz_from_before_the_versioned_question_bank_is_read():
    fixed = record("question_category", record("questions", question("Fest?", id=4)))
    drawn = (
        question("0", "random", id=5, parent=5)
        + question("Gezogen?", id=6)
        + question("Weg?", id=7, hidden=1)
    )
    slots = "".join(record("question_instance", questionid=number, slot=number) for number in (4, 5))
    assert asked(slots, fixed + record("question_category", record("questions", drawn), 2)) == [
        "Fest?",
        "Gezogen?",
    ]


def test_questions_that_the_backup_lacks_are_listed_and_a_broken_bank_fails_the_quiz_alone():
    assert unread(quiz(slot(1, 5), "")) == [("Titel (quiz)", "missing_file")]
    assert all_texts(quiz(slot(1, 5), "<a>")) == {"quiz-1": "damaged_file", "page-2": ["Ja."]}


def lesson_page(qtype, *pairs):
    listed = "".join(record("answer", answer_text=text, response=response) for text, response in pairs)
    return record(
        "pages", record("page", record("answers", listed), qtype=qtype, title="Frage", contents="Was?")
    )


@pytest.mark.parametrize(
    ("module", "inner", "expected"),
    [
        (
            "lesson",
            lesson_page(3, ("Tee", "Gut."), ("Saft", "")),
            ["Frage", "Was?", "- Tee", "- Saft", "Gut."],
        ),
        ("lesson", lesson_page(1, ("T*e", "Gut.")), ["Frage", "Was?", "Gut."]),
        (
            "lesson",
            lesson_page(5, ("Gut.", ""), ("Nein.", ""), ("Hund", "bellt")),
            ["Frage", "Was?", "- Hund", "- bellt", "Gut.", "Nein."],
        ),
        (
            "choice",
            fields(intro="Wann?") + record("options", record("option", text="Montag")),
            ["Wann?", "- Montag"],
        ),
        (
            "feedback",
            record(
                "items",
                record(
                    "item", typ="multichoicerated", name="Wie?", presentation="r>>>>>1####gut|0####mies<<<<<1"
                ),
            )
            + f"<completeds>{record('value', value=PRIVATE)}</completeds>",
            ["Wie?", "- gut", "- mies"],
        ),
        (
            "workshop",
            fields(instructauthors="Schreiben Sie.", strategy="comments")
            + record(
                "subplugin_workshopform_comments_workshop", record("dimension", description="Ist es klar?")
            )
            + record("subplugin_workshopform_rubric_workshop", record("dimension", description="Früher?")),
            ["Schreiben Sie.", "Ist es klar?"],
        ),
        (
            "hvp",
            fields(machine_name="H5P.Blanks", json_content='{"questions": ["Er *kommt*."]}'),
            ["Er kommt."],
        ),
    ],
    ids=["choices", "typed answer", "matching", "choice", "feedback", "workshop", "hvp"],
)
def test_an_activity_gives_what_a_learner_reads_in_it(module, inner, expected):
    assert laid_out(by_name(backup([(module, inner)]))[f"{module}-1"]) == expected


def test_a_rubric_is_read_without_the_remarks_on_learners():
    rubric = record("criterion", record("level", definition="klar gegliedert"), description="Aufbau")
    filled = f"<instances>{record('criterion', description=PRIVATE)}</instances>"
    definitions = record("definition", rubric + filled, method="rubric")
    definitions += record("definition", record("guidecriterion", description="Früher"), method="guide")
    grading = record("areas", record("area", record("definitions", definitions), activemethod="rubric"))
    archive = backup([("assign", "")], others={"activities/assign_1/grading.xml": grading})
    assert laid_out(by_name(archive)["assign-1/criteria"]) == ["Aufbau", "- klar gegliedert"]


def test_every_activity_is_read_or_listed_with_its_cause():
    entries = f"<entries>{record('entry', definition=PRIVATE)}</entries>"
    archive = backup(
        [("scorm", fields(intro="Starten Sie.")), ("glossary", entries), ("url", fields(intro="<p></p>"))]
    )
    assert all_texts(archive) == {"scorm-1": ["Starten Sie."]}
    assert unread(archive) == [
        ("Titel (scorm)", "unread_activity"),
        ("Titel (glossary)", "user_data"),
        ("Titel (url)", "no_text"),
    ]


def test_a_busy_forum_does_not_pass_the_limits(monkeypatch):
    monkeypatch.setattr(limits, "MAX_MARKUP_NODES", 100)
    posts = f"<discussions>{record('post', message=PRIVATE) * 100}</discussions>"
    assert all_texts(backup([("forum", fields(intro="Fragen Sie.") + posts)])) == {"forum-1": ["Fragen Sie."]}


def test_attached_and_linked_files_are_items_of_their_own():
    links = "".join(
        f'<a href="@@PLUGINFILE@@/{name}?time=1"></a>'
        for name in ("%C3%9Cbung%201.txt", "Film.mp4", "Bild.png", "Weg.pdf")
    )
    archive = backup(
        [("assign", fields(intro=f"Lesen Sie.{links}"))],
        [
            ("mod_assign", "introattachment", 1, "Blatt.pptx", WRITERS["slides.pptx"](["Erörtern Sie."])),
            *(
                ("mod_assign", "intro", 1, name, "Üben Sie.")
                for name in ("Übung 1.txt", "Alt.txt", "Film.mp4", "Bild.png")
            ),
            ("assignsubmission_file", "submission_files", 1, "Aufsatz.txt", PRIVATE),
            ("mod_assign", "other", 1, "Notiz.txt", PRIVATE),
        ],
    )
    assert {name: (texts(item), item.visible, item.activity) for name, item in by_name(archive).items()} == {
        "assign-1": (["Lesen Sie."], True, "1"),
        "assign-1/linked/Übung 1.txt": (["Üben Sie."], True, "1"),
        "assign-1/linked/Alt.txt": (["Üben Sie."], False, "1"),
        "assign-1/attached/Blatt.pptx": (["Erörtern Sie."], True, "1"),
    }
    assert unread(archive) == [("Titel/Film.mp4", "no_document"), ("Titel/Weg.pdf", "missing_file")]


def test_a_file_in_a_question_is_read_but_not_one_in_a_response():
    files = [
        ("question", "questiontext", 1, "Text.txt", "Er kommt."),
        ("question", "response_attachments", 1, "a.txt", PRIVATE),
    ]
    bank = category(1, entry(5, question('<a href="@@PLUGINFILE@@/Text.txt">Lesen Sie.</a>')))
    assert all_texts(quiz(slot(1, 5), bank, files=files)) == {
        "quiz-1": ["Lesen Sie."],
        "quiz-1/linked/Text.txt": ["Er kommt."],
        "page-2": ["Ja."],
    }


def test_each_chapter_has_its_own_files_address_and_visibility():
    link = '<a href="@@PLUGINFILE@@/a.txt">Hier.</a>'
    chapters = "".join(
        record(
            "chapter",
            id=20 + number,
            pagenum=number,
            title="Kapitel",
            content=link,
            hidden=hidden,
            subchapter=sub,
        )
        for number, (hidden, sub) in enumerate([(1, 0), (0, 1), (0, 0)], 1)
    )
    found = by_name(
        backup([("book", record("chapters", chapters))], [("mod_book", "chapter", 21, "a.txt", "Ja.")])
    )
    assert {name: item.visible for name, item in found.items()} == {
        "book-1/chapter-21": False,
        "book-1/chapter-21/linked/a.txt": False,
        "book-1/chapter-22": False,
        "book-1/chapter-23": True,
    }
    assert found["book-1/chapter-23"].url == f"{SITE}/mod/book/view.php?id=1&chapterid=23"


def test_items_carry_their_section_type_visibility_and_address():
    text = fields(intro="Ja.")
    block = base64.b64encode(
        'O:8:"stdClass":2:{s:5:"title";s:4:"Tipp";s:4:"text";s:10:"Üben Sie.";}'.encode()
    )
    archive = backup(
        [
            ("label", text),
            ("page", text, {"visible": 0}),
            ("subsection", "", {"sectionid": 2}),
            ("page", text, {"sectionid": 3}),
        ],
        sections=[
            {},
            {"name": "Woche", "summary": "Los.", "visible": 0},
            {"name": "Mehr", "summary": "Gut.", "parent": 3},
        ],
        others={
            "course/course.xml": record("course", summary="Willkommen!"),
            "course/blocks/html_9/block.xml": record("block", configdata=block.decode()),
        },
    )
    assert [
        (name, *texts(item), item.section, item.item_type, item.visible, item.url.removeprefix(SITE))
        for name, item in by_name(archive).items()
    ] == [
        ("summary", "Willkommen!", None, "course", True, "/course/view.php?id=7"),
        ("block-9", "Üben Sie.", None, "block", True, "/course/view.php?id=7"),
        ("label-1", "Ja.", "Allgemeines", "label", True, "/course/view.php?id=7#module-1"),
        ("page-2", "Ja.", "Allgemeines", "page", False, "/mod/page/view.php?id=2"),
        ("section-2", "Los.", "Woche", "section", False, "/course/view.php?id=7&section=1"),
        ("subsection-3", "Gut.", "Woche › Mehr", "subsection", False, "/course/view.php?id=7&section=2"),
        ("page-4", "Ja.", "Woche › Mehr", "page", False, "/mod/page/view.php?id=4"),
    ]


@pytest.mark.parametrize(
    "site", ["", "javascript:alert(1)//", 'https://a.example/"x', "https://a.example/?x="]
)
def test_a_site_that_is_no_plain_web_address_gives_no_link(site):
    assert by_name(backup([("page", "")], site=site))["page-1"].url is None


def test_a_backup_of_one_activity_gives_the_items_of_a_course_backup_and_covers_only_those():
    resource, files = (
        [("resource", fields(intro="Lesen Sie."))],
        [("mod_resource", "content", 1, "a.txt", "Ja.")],
    )
    alone = backup(resource, files, scope="activity")
    whole = backup([*resource, ("page", "")], files, sections=[{"summary": "Los."}])
    course = read_course(io.BytesIO(alone))

    assert all_texts(alone) == {"resource-1/description": ["Lesen Sie."], "resource-1": ["Ja."]}
    assert all(all_texts(whole)[name] == own for name, own in all_texts(alone).items())
    assert (course.course_id, course.only) == ("moodle-abcdef01-7", {"moodle-abcdef01-7/resource-1"})


def test_a_backup_of_one_section_covers_its_summary_too():
    archive = backup([("page", "")], sections=[{}], scope="section")
    assert read_course(io.BytesIO(archive)).only == {
        "moodle-abcdef01-7/section-1",
        "moodle-abcdef01-7/page-1",
    }


@pytest.mark.corpora
def test_a_real_backup_gives_the_same_with_users_and_accounts_for_every_activity(corpora):
    without, with_users = (
        (corpora / "moodle-backups" / name).read_bytes()
        for name in ("01-course-no-users.mbz", "02-course-with-users.mbz")
    )
    found = items(with_users)
    with tarfile.open(fileobj=io.BytesIO(with_users)) as archive:
        activities = {
            name.split("/")[1].rpartition("_")[2]
            for name in archive.getnames()
            if name.endswith("/module.xml")
        }

    assert repr(found) == repr(items(without))
    assert unread(with_users) == unread(without)
    assert {item.activity for item in found} == activities | {None}
    assert "GEHEIM" not in repr([(item.title, item.path, texts(item)) for item in found])
    assert [(item.title, item.error.code) for item in found if item.error] == [
        ("Materialordner: Material.zip", "nested_archive")
    ]
    assert [item.title for item in found if not item.visible] == [
        "Der Pflegebericht: Entwurf",
        "Musterlösung (verborgen)",
    ]
