import pytest

from benchmarks.documents import h5p
from worker.extract.blocks import Source
from worker.extract.formats import extract

INTERFACE = {
    "checkAnswer": "Prüfen",
    "l10n": {"text": "Weiter"},
    "confirmCheck": {"body": "Sind Sie sicher?"},
}


def nested(library, **params):
    return {"library": f"H5P.{library} 1.2", "params": params | INTERFACE, "metadata": {"title": "Unbenannt"}}


def text(words):
    return nested("AdvancedText", text=f"<p>{words}</p>")


CASES = {
    "MultiChoice": (
        {
            "answers": [
                {"text": "<div>in Bonn</div>", "tipsAndFeedback": {"chosenFeedback": "Genau."}},
                {"text": "<div>in Köln</div>", "tipsAndFeedback": {"tip": ""}},
            ],
            "overallFeedback": [
                {"feedback": "Du hast @score von @total Punkten."},
                {"feedback": "Sehr gut!"},
            ],
            "question": "<p>Wo wohnt er?</p>",
        },
        ["Wo wohnt er?", "- in Bonn", "- in Köln", "Genau.", "Sehr gut!"],
    ),
    "SingleChoiceSet": (
        {"choices": [{"answers": ["Anna"], "question": "Wer?"}, {"answers": ["hier"], "question": "Wo?"}]},
        ["Wer?", "- Anna", "Wo?", "- hier"],
    ),
    "Blanks": (
        {
            "questions": ["<p>Ich *heiße/bin:Es ist ein Verb.* Anna und *<em>wohne</em>* hier.</p>"],
            "text": "Ergänzen Sie.",
        },
        ["Ergänzen Sie.", "Ich heiße Anna und wohne hier.", "Es ist ein Verb."],
    ),
    "DragText": (
        {"textField": "Er *kommt\\+Gut.\\-Leider nicht.*.\nSie *geht*."},
        ["Er kommt.", "Sie geht.", "Gut.", "Leider nicht."],
    ),
    "MarkTheWords": ({"textField": "<p>Der *Hund* bellt *laut*.</p>"}, ["Der Hund bellt laut."]),
    "Dialogcards": ({"dialogs": [{"answer": "bellt", "text": "der Hund"}]}, ["- der Hund", "- bellt"]),
    "Accordion": (
        {
            "panels": [
                {"content": text("Er kommt."), "title": "Eins"},
                {"content": text("Sie geht."), "title": "Zwei"},
            ]
        },
        ["Eins", "Er kommt.", "Zwei", "Sie geht."],
    ),
    "CoursePresentation": (
        {
            "presentation": {
                "slides": [
                    {"elements": [{"y": 50, "action": text("Unten.")}, {"y": 5.5, "action": text("Oben.")}]}
                ]
            }
        },
        ["Oben.", "Unten."],
    ),
    "InteractiveVideo": (
        {
            "interactiveVideo": {
                "assets": {
                    "interactions": [
                        {"duration": {"from": 90}, "y": 1, "action": text("Spät.")},
                        {
                            "duration": {"from": 5},
                            "y": 9,
                            "action": nested("TrueFalse", question="Früh.", correct="true"),
                        },
                    ]
                }
            }
        },
        ["Früh.", "Spät."],
    ),
    "InteractiveBook": (
        {
            "chapters": [
                nested("Column", content=[{"content": nested("Image", alt="Nie")}, {"content": text("Ja.")}])
            ]
        },
        ["Ja."],
    ),
    "QuestionSet": (
        {
            "introPage": {"showIntroPage": False, "introduction": "Nie."},
            "questions": [nested("Essay", taskDescription="Los.")],
        },
        ["Los."],
    ),
    "Unheard": ({"taskDescription": "Spielen Sie.", "stages": [{"a": text("Ja.")}]}, ["Spielen Sie.", "Ja."]),
    "Column": ({"content": [{"content": text("Ja.") | {"library": None}}]}, ["Ja."]),
    "Summary": (
        {"intro": 5, "summaries": [None, {"summary": {"a": [True]}}, {"summary": ["Ja."]}]},
        ["- Ja."],
    ),
}


@pytest.mark.parametrize("library", CASES)
def test_a_content_type_gives_its_authors_text_and_no_interface_string(library):
    params, expected = CASES[library]
    blocks = extract(Source(h5p(f"H5P.{library}", INTERFACE | params), "application/zip", "a.h5p"))
    assert [("- " if block.kind == "list_item" else "") + block.text for block in blocks] == expected
