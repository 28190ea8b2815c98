import io
import tarfile
from datetime import UTC, datetime
from html import escape

import pytest

from benchmarks.documents import WRITERS, zipped
from shared import limits
from shared.errors import InputError
from worker.extract.courses import read_course
from worker.extract.formats import extract

PRIVATE = "Vertraulich"


def tarred(members):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz", compresslevel=1) as archive:
        for path, content in sorted(members.items()):
            data = content.encode() if isinstance(content, str) else content
            info = tarfile.TarInfo(path)
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
    return buffer.getvalue()


def fields(**values):
    return "".join(f"<{name}>{escape(str(value))}</{name}>" for name, value in values.items())


def stored_file(digest, context, component, area, name):
    record = fields(
        contenthash=digest, contextid=context, component=component, filearea=area, filepath="/", filename=name
    )
    return f"<file>{record}</file>"


def backup(page="<p>Er kommt.</p>", course=7, page_name="Seite"):
    chapters = [(2, 0, "Zwei", "Es regnet."), (1, 0, "Eins", "Es schneit."), (3, 1, "Entwurf", "Bald.")]
    book = "".join(
        f'<chapter id="{n}0">{fields(pagenum=n, hidden=h, title=t, content=c)}</chapter>'
        for n, h, t, c in chapters
    )
    attempts = f"<attempts><attempt>{fields(useranswer=PRIVATE)}</attempt></attempts>"
    lesson = (
        f'<page id="4">{fields(prevpageid=9, nextpageid=0, title="Ende", contents="Wir gehen.")}'
        f"<answers><answer>{attempts}</answer></answers></page>"
        f'<page id="9">{fields(prevpageid=0, nextpageid=4, title="Start", contents="Wir lesen.")}</page>'
    )
    activities = {
        "page": fields(intro="$@NULL@$", content=page, contentformat=1, timemodified=1_900_000_000),
        "forum": fields(intro="Fragen Sie.")
        + f"<discussions><post>{fields(message=PRIVATE)}</post></discussions>",
        "label": fields(intro="Die Lehrer*innen **helfen** Schüler*innen.", introformat=4),
        "book": f"<chapters>{book}</chapters>",
        "lesson": f"<pages>{lesson}</pages>",
        "assign": fields(intro="a < b gilt.", introformat=2, activity="<p>Schreiben Sie.</p>")
        + f"<submissions><submission>{fields(onlinetext=PRIVATE)}</submission></submissions>",
        "resource": "",
    }
    members, listed = {}, ""
    for number, (module, inner) in enumerate(activities.items(), 11):
        directory, title = f"activities/{module}_{number}", page_name if module == "page" else module
        entry = fields(moduleid=number, modulename=module, title=title, directory=directory)
        listed += f"<activity>{entry}</activity>"
        members[f"{directory}/{module}.xml"] = (
            f'<activity contextid="{number}0"><{module}>{inner}</{module}></activity>'
        )
    about = fields(
        original_site_identifier_hash="0123456789abcdef",
        original_course_id=course,
        original_course_fullname="{mlang en}German{mlang}{mlang de}Deutsch{mlang}",
    )
    files = stored_file("aa11", 170, "mod_resource", "content", "blatt.docx") + stored_file(
        "bb22", 160, "assignsubmission_file", "submission_files", "aufsatz.txt"
    )
    return members | {
        "moodle_backup.xml": f"<moodle_backup><information>{about}<contents><activities>{listed}</activities>"
        "</contents></information></moodle_backup>",
        "files.xml": f"<files>{files}</files>",
        "files/aa/aa11": WRITERS["sheet.docx"](["Das Blatt ist neu."]),
        "files/bb/bb22": PRIVATE,
        "users.xml": f"<users>{PRIVATE}",
    }


def cartridge(name="g0123456789abcdef", page="seite", title="Seite"):
    return {
        "imsmanifest.xml": f"""<manifest identifier="{name}" xmlns="http://www.imsglobal.org/xsd/imsccv1p3/imscp_v1p1">
          <metadata><lom><general><title><string>Deutsch</string></title></general></lom></metadata>
          <organizations><organization><item>
            <item identifierref="forum"><title>Forum</title></item>
            <item identifierref="{page}"><title>{title}</title></item>
            <item identifierref="fallback"><title>Aufgabe</title></item>
          </item></organization></organizations>
          <resources>
            <resource identifier="{page}" type="webcontent" xml:base="web/" href="Eine%20Seite.html">
              <file href="Eine%20Seite.html"/><file href="bild.png"/></resource>
            <resource identifier="forum" type="imsdt_xmlv1p3"><file href="forum.xml"/></resource>
            <resource identifier="task" type="assignment_xmlv1p0" href="task.xml"/>
            <resource identifier="fallback" type="webcontent" href="task.html">
              <variant identifierref="task"/></resource>
            <resource identifier="link" type="webcontent" href="https://example.org/a.html"/>
            <resource identifier="lost" type="webcontent" href="lost.pdf"/>
          </resources></manifest>""",
        "web/Eine Seite.html": "<p>Er kommt.</p>",
        "forum.xml": '<topic><text texttype="text/html">&lt;p&gt;Was meinen Sie?&lt;/p&gt;</text></topic>',
        "task.xml": f"<assignment><text>Schreiben Sie.</text>{fields(instructor_text=PRIVATE)}</assignment>",
        "task.html": "<p>Schreiben Sie.</p>",
    }


def items(archive, filename=None):
    return list(read_course(io.BytesIO(archive), filename).items)


def texts(item):
    return item.error.code if item.error else [block.text for block in extract(item.source)]


@pytest.mark.parametrize("pack", [tarred, zipped])
def test_a_moodle_backup_gives_its_teaching_material_in_the_courses_order(pack):
    course = read_course(io.BytesIO(pack(backup())), "kurs.mbz")
    found = list(course.items)

    assert (course.course_id, course.title) == ("moodle-01234567-7", "Deutsch")
    assert [(item.external_id.removeprefix("moodle-01234567-7/"), texts(item)) for item in found] == [
        ("page-11", ["Er kommt."]),
        ("forum-12", ["Fragen Sie."]),
        ("label-13", ["Die Lehrer*innen helfen Schüler*innen."]),
        ("book-14/chapter-10", ["Eins", "Es schneit."]),
        ("book-14/chapter-20", ["Zwei", "Es regnet."]),
        ("book-14/chapter-30", ["Entwurf", "Bald."]),
        ("lesson-15", ["Start", "Wir lesen.", "Ende", "Wir gehen."]),
        ("assign-16", ["a < b gilt.", "Schreiben Sie."]),
        ("resource-17", ["Das Blatt ist neu."]),
    ]
    assert found[0].modified_at == datetime.fromtimestamp(1_900_000_000, UTC)
    assert PRIVATE not in repr(found)


def test_a_backup_packed_again_inside_a_folder_still_keeps_its_user_data_unread():
    members = {f"kurs/{path}": content for path, content in (backup() | {"files/a.txt": PRIVATE}).items()}
    found = items(zipped(members), "kurs.zip")
    assert len(found) == 9
    assert PRIVATE not in repr(found)


def test_ids_stay_through_edits_and_differ_between_courses():
    first, edited, other = (
        {item.external_id for item in items(tarred(members))}
        for members in (backup(), backup("<p>Neu.</p>", page_name="Anders"), backup(course=8))
    )
    assert first == edited
    assert first.isdisjoint(other)


@pytest.mark.parametrize("pack", [tarred, zipped])
def test_a_broken_activity_fails_alone(pack):
    members = backup() | {"activities/page_11/page.xml": "<activity>"}
    del members["activities/label_13/label.xml"]
    assert [item.error and item.error.code for item in items(pack(members))] == [
        "damaged_file",
        None,
        "missing_file",
        *[None] * 6,
    ]


def test_a_cartridge_gives_pages_prompts_and_assignments_in_its_outlines_order():
    assert [(item.title, texts(item)) for item in items(zipped(cartridge()), "kurs.imscc")] == [
        ("Forum", ["Was meinen Sie?"]),
        ("Seite", ["Er kommt."]),
        ("Aufgabe", ["Schreiben Sie."]),
        ("lost", "missing_file"),
    ]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (cartridge(), cartridge(title="Anders")),
        (cartridge("M_0A1B2C3D", "I_1"), cartridge("M_4E5F6A7B", "I_2")),
    ],
    ids=["renamed page", "identifiers drawn anew by Moodle"],
)
def test_a_cartridge_exported_again_has_the_same_ids(first, second):
    assert [item.external_id for item in items(zipped(first))] == [
        item.external_id for item in items(zipped(second))
    ]


def test_a_cartridge_gives_its_quiz_with_options_and_each_item_its_section_and_type():
    def material(text):
        return f"<material><mattext>{text}</mattext></material>"

    answers = "".join(f"<response_label>{material(text)}</response_label>" for text in ("rot", "blau"))
    question = (
        f"<item><presentation>{material('Wie ist das Meer?')}{answers}</presentation>"
        f"<itemfeedback>{material('Das stimmt.')}</itemfeedback></item>"
    )
    members = cartridge() | {
        "quiz.xml": f"<questestinterop><assessment>{question}</assessment></questestinterop>"
    }
    quiz = '<resource identifier="quiz" type="imsqti_xmlv1p2/imscc_xmlv1p1/assessment" href="quiz.xml"/>'
    week = '<item><title>Woche 1</title><item identifierref="quiz"><title>Test</title></item></item>'
    manifest = members["imsmanifest.xml"].replace("<resources>", f"<resources>{quiz}")
    members["imsmanifest.xml"] = manifest.replace("<organization><item>", f"<organization><item>{week}")
    first, second, *_ = items(zipped(members), "kurs.imscc")

    assert texts(first) == ["Wie ist das Meer?", "rot", "blau", "Das stimmt."]
    assert [(item.section, item.item_type) for item in (first, second)] == [
        ("Woche 1", "quiz"),
        (None, "discussion"),
    ]


@pytest.mark.parametrize(
    "own",
    [
        {"imsmanifest.xml": '<manifest><resources><resource type="x-bb"/></resources></manifest>'},
        {"imsmanifest.xml": '<manifest xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"/>'},
        {"imsmanifest.xml": "<manifest>"},
        {"manifest.xml": "<Manifest/>"},
        {"[Content_Types].xml": "<Types/>"},
    ],
    ids=["manifest of its own kind", "empty manifest", "broken manifest", "other name", "packed by .NET"],
)
def test_another_lms_export_is_at_least_read_as_a_zip_of_files(own):
    found = items(zipped(own | {"files/Text.txt": "Er kommt."}), "export.zip")
    assert [(item.path, texts(item)) for item in found] == [("files/Text.txt", ["Er kommt."])]


def test_a_zip_gives_its_documents_by_path_and_passes_over_the_rest(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    members = {
        "Woche 1\\U\u0308bung.txt": "Er kommt.",
        "../oben.md": "Sie geht.",
        "__MACOSX/._a.txt": "x",
        "~$offen.docx": "x",
        "bild.png": "x",
        "innen.zip": zipped({"a.txt": "Ja."}),
        "riesig.txt": bytes(limits.MAX_FILE_BYTES + 1),
    }
    assert {item.external_id: texts(item) for item in items(zipped(members), "kurs.zip")} == {
        "Woche 1/Übung.txt": ["Er kommt."],
        "../oben.md": ["Sie geht."],
        "innen.zip": "nested_archive",
        "riesig.txt": "file_too_large",
    }
    assert not [*tmp_path.iterdir(), *tmp_path.parent.glob("oben.md")]


def test_a_member_with_a_password_fails_alone():
    archive = bytearray(zipped({"a.txt": "Ja.", "b.txt": "Nein."}))
    archive[archive.index(b"PK\x01\x02") + 8] |= 1
    assert [texts(item) for item in items(bytes(archive))] == ["password_protected", ["Nein."]]


@pytest.mark.parametrize(
    ("archive", "filename", "code"),
    [
        (tarred(backup())[:-200], "a.mbz", "truncated_file"),
        (zipped(backup())[:-200], "a.mbz", "truncated_file"),
        (tarred({"a.txt": "Ja."}), "a.mbz", "mislabelled_file"),
        (zipped({"a.txt": "Ja."}), "a.imscc", "mislabelled_file"),
        (b"Hallo!", "a.zip", "mislabelled_file"),
        (WRITERS["sheet.docx"](["Ja."]), "a.zip", "mislabelled_file"),
        (WRITERS["column.h5p"](["Ja."]), "a.zip", "mislabelled_file"),
        (zipped({"bild.png": "x"}), "a.zip", "no_documents"),
    ],
    ids=range(8),
)
def test_an_unusable_archive_is_refused_before_any_item(archive, filename, code):
    with pytest.raises(InputError) as refusal:
        read_course(io.BytesIO(archive), filename)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    "archive", [tarred(backup()), zipped(dict.fromkeys(["a.txt", "b.txt"], "Ja. " * 99))], ids=["tar", "zip"]
)
@pytest.mark.parametrize(
    ("limit", "code"),
    [
        ("MAX_ARCHIVE_BYTES", "archive_too_large"),
        ("MAX_UNPACKED_BYTES", "unpacked_too_large"),
        ("MAX_ARCHIVE_MEMBERS", "too_many_files"),
        ("MAX_COURSE_ITEMS", "too_many_files"),
    ],
)
def test_an_archive_past_a_limit_is_refused_before_any_item(monkeypatch, archive, limit, code):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(InputError) as refusal:
        read_course(io.BytesIO(archive), None)
    assert refusal.value.code == code


def test_a_backup_names_what_it_passes_over_and_whether_it_is_the_whole_course():
    members = backup()
    whole = read_course(io.BytesIO(tarred(members)))
    assert ([(path, why.code) for path, why in whole.unread], whole.only) == (
        [("forum (forum)", "user_data")],
        None,
    )
    details = "<information><details><detail><type>activity</type></detail></details>"
    members["moodle_backup.xml"] = members["moodle_backup.xml"].replace("<information>", details)
    assert "moodle-01234567-7/page-11" in read_course(io.BytesIO(tarred(members))).only
