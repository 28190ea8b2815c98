"""What a teacher reads about each reason: what it is, why it is hard, and how to rewrite it."""

from pydantic import BaseModel, Field

from shared.result import ReasonCode


class Wording(BaseModel):
    title: str
    explanation: str = Field(description="What the construction is and why learners find it hard.")
    hint: str = Field(description="How to rewrite it.")


class Example(BaseModel):
    before: str = Field(description="A German sentence with the construction.")
    after: str = Field(description="The same content without it.")


class ReasonText(BaseModel):
    de: Wording
    en: Wording
    example: Example

    def in_language(self, language: str) -> Wording:
        return self.en if language == "en" else self.de


REASONS: dict[ReasonCode, ReasonText] = {
    "rare_word": ReasonText(
        de=Wording(
            title="Seltenes Wort",
            explanation="Dieses Wort kommt im Deutschen selten vor. Viele Lernende kennen es noch nicht und "
            "müssen die Bedeutung erschließen oder nachschlagen.",
            hint="Wählen Sie ein geläufigeres Wort. Ist es ein Fachbegriff, der gelernt werden soll, "
            "erklären Sie ihn beim ersten Vorkommen.",
        ),
        en=Wording(
            title="Rare word",
            explanation="This word is rare in German. Many learners will not have met it and must guess "
            "its meaning or look it up.",
            hint="Choose a more common word. If it is a term that you want to teach, explain it where it "
            "first appears.",
        ),
        example=Example(before="Die Nachbarn echauffieren sich.", after="Die Nachbarn ärgern sich."),
    ),
    "long_compound": ReasonText(
        de=Wording(
            title="Langes Kompositum",
            explanation="Das Wort ist aus mehreren Wörtern zusammengesetzt. Lernende müssen erst die Teile "
            "erkennen, und im Wörterbuch steht das ganze Wort oft nicht.",
            hint="Lösen Sie das Wort in eine Wortgruppe auf oder lassen Sie Teile weg, die aus dem "
            "Zusammenhang klar sind.",
        ),
        en=Wording(
            title="Long compound",
            explanation="The word is made of several words. Learners must first find its parts, and the "
            "whole word is often not in the dictionary.",
            hint="Break it up into a phrase, or drop the parts that are clear from the context.",
        ),
        example=Example(
            before="Hier ist das Sprachkursanmeldeformular.",
            after="Hier ist das Formular für den Sprachkurs.",
        ),
    ),
    "long_sentence": ReasonText(
        de=Wording(
            title="Langer Satz",
            explanation="Der Satz enthält viele Informationen auf einmal. Wer langsam liest, hat den Anfang "
            "am Satzende oft schon vergessen.",
            hint="Teilen Sie den Satz auf: ein Gedanke pro Satz. Aus einer langen Aufzählung kann eine "
            "Liste werden.",
        ),
        en=Wording(
            title="Long sentence",
            explanation="The sentence holds a lot of information at once. Slow readers have often lost its "
            "beginning by the time they reach the end.",
            hint="Split it up, with one idea in each sentence. A long series of items can become a list.",
        ),
        example=Example(
            before="Am Samstag fahren wir mit der ganzen Klasse und zwei Lehrerinnen nach Köln, besuchen "
            "dort am Vormittag den Dom und machen nach dem Mittagessen eine Fahrt auf dem Rhein.",
            after="Am Samstag fahren wir mit der ganzen Klasse und zwei Lehrerinnen nach Köln. Am Vormittag "
            "besuchen wir den Dom. Nach dem Mittagessen machen wir eine Fahrt auf dem Rhein.",
        ),
    ),
    "nested_clauses": ReasonText(
        de=Wording(
            title="Schachtelsatz",
            explanation="Ein Nebensatz hängt von einem anderen Nebensatz ab, oder Nebensätze unterbrechen "
            "den Satz mehrfach oder lange. Lernende müssen mehrere angefangene Gedanken im Kopf behalten.",
            hint="Führen Sie jeden Teilsatz zu Ende, bevor der nächste beginnt. Machen Sie aus einem "
            "Nebensatz einen eigenen Satz.",
        ),
        en=Wording(
            title="Nested clauses",
            explanation="One subordinate clause depends on another, or subordinate clauses interrupt the "
            "sentence more than once or at length. Learners must keep several unfinished thoughts in mind.",
            hint="Finish each clause before the next one begins. Turn a subordinate clause into a sentence "
            "of its own.",
        ),
        example=Example(
            before="Der Mann, der das Auto, das dort steht, gekauft hat, ist mein Nachbar.",
            after="Dort steht ein Auto. Mein Nachbar hat es gekauft.",
        ),
    ),
    "wide_verb_bracket": ReasonText(
        de=Wording(
            title="Weite Satzklammer",
            explanation="Die Teile des Verbs stehen weit auseinander. Was eigentlich geschieht, erfahren "
            "Lernende erst am Ende, und eine abgetrennte Vorsilbe wird leicht überlesen.",
            hint="Rücken Sie die Verbteile zusammen. Bringen Sie Nebeninformationen in einem eigenen Satz "
            "unter oder wählen Sie ein einteiliges Verb.",
        ),
        en=Wording(
            title="Wide verb bracket",
            explanation="The parts of the verb stand far apart. Learners find out what happens only at the "
            "end, and a separated prefix is easy to miss.",
            hint="Bring the parts of the verb closer together. Move details into a sentence of their own, "
            "or choose a one-part verb.",
        ),
        example=Example(
            before="Wir holen dich morgen nach der Arbeit mit dem Auto am Bahnhof ab.",
            after="Wir holen dich morgen am Bahnhof ab. Wir kommen nach der Arbeit mit dem Auto.",
        ),
    ),
    "passive": ReasonText(
        de=Wording(
            title="Passiv",
            explanation="Im Passiv bleibt oft offen, wer handelt. Außerdem verwechseln Lernende die Form "
            "mit „werden“ leicht mit dem Futur.",
            hint="Schreiben Sie im Aktiv und nennen Sie, wer handelt. Sprechen Sie die Lernenden in "
            "Anweisungen direkt an.",
        ),
        en=Wording(
            title="Passive",
            explanation="The passive often leaves open who acts. Learners also tend to mistake its "
            "“werden” for the future tense.",
            hint="Use the active voice and say who acts. In instructions, address the learners directly.",
        ),
        example=Example(
            before="Das Formular muss unterschrieben werden.",
            after="Sie müssen das Formular unterschreiben.",
        ),
    ),
    "subjunctive": ReasonText(
        de=Wording(
            title="Konjunktiv",
            explanation="Der Konjunktiv steht für indirekte Rede oder für etwas, das nur gedacht ist. "
            "Lernende erkennen die Formen oft nicht und halten die Aussage für eine Tatsache.",
            hint="Verwenden Sie den Indikativ oder die direkte Rede. Eine Möglichkeit können Sie mit "
            "„vielleicht“ oder „wenn“ ausdrücken.",
        ),
        en=Wording(
            title="Subjunctive",
            explanation="The subjunctive marks reported speech or something only imagined. Learners often "
            "miss the form and take the statement for a fact.",
            hint="Use the indicative or direct speech. Express a possibility with “vielleicht” or “wenn”.",
        ),
        example=Example(before="Lena sagt, sie sei krank.", after="Lena sagt: „Ich bin krank.“"),
    ),
    "genitive_chain": ReasonText(
        de=Wording(
            title="Genitivkette",
            explanation="Ein Genitiv hängt am nächsten. Lernende müssen Schritt für Schritt "
            "herausfinden, was wozu gehört.",
            hint="Lassen Sie ein Glied der Kette weg oder drücken Sie es mit einem Verb aus.",
        ),
        en=Wording(
            title="Genitive chain",
            explanation="One genitive hangs on another. Learners must work out step by step what "
            "belongs to what.",
            hint="Drop one link of the chain, or express it with a verb.",
        ),
        example=Example(
            before="Die Farbe des Autos meines Bruders ist rot.", after="Mein Bruder hat ein rotes Auto."
        ),
    ),
    "nominal_style": ReasonText(
        de=Wording(
            title="Nominalstil",
            explanation="Handlungen stecken in Nomen statt in Verben. Der Satz wird dadurch dicht und "
            "abstrakt, und man sieht nicht, wer was tut.",
            hint="Machen Sie aus den Nomen wieder Verben und nennen Sie, wer handelt.",
        ),
        en=Wording(
            title="Nominal style",
            explanation="Actions are packed into nouns instead of verbs. That makes the sentence dense and "
            "abstract, and hides who does what.",
            hint="Turn the nouns back into verbs and say who acts.",
        ),
        example=Example(
            before="Nach Prüfung des Antrags erfolgt die Auszahlung.",
            after="Wir prüfen den Antrag. Dann zahlen wir das Geld aus.",
        ),
    ),
    "participle_attribute": ReasonText(
        de=Wording(
            title="Erweitertes Partizipialattribut",
            explanation="Vor dem Nomen steht ein Partizip mit eigenen Ergänzungen, also ein ganzer Satz in "
            "Kurzform. Artikel und Nomen rücken dadurch auseinander.",
            hint="Machen Sie aus dem Attribut einen Relativsatz oder einen eigenen Satz.",
        ),
        en=Wording(
            title="Extended participle attribute",
            explanation="A participle with complements of its own stands before the noun: a whole clause in "
            "short form. It pushes the article and its noun apart.",
            hint="Turn the attribute into a relative clause or a sentence of its own.",
        ),
        example=Example(
            before="Der seit einer Stunde am Bahnhof wartende Mann friert.",
            after="Der Mann wartet seit einer Stunde am Bahnhof. Er friert.",
        ),
    ),
    "non_subject_prefield": ReasonText(
        de=Wording(
            title="Subjekt nicht am Satzanfang",
            explanation="Vor dem Verb steht nicht das Subjekt, sondern ein anderes Satzglied. Viele "
            "Lernende erwarten dort das Subjekt. Besonders ein Objekt am Anfang verstehen sie leicht falsch.",
            hint="Beginnen Sie mit dem Subjekt, wenn der Zusammenhang es erlaubt.",
        ),
        en=Wording(
            title="Subject not in first place",
            explanation="An object or an adverbial stands before the verb, in place of the subject. "
            "Many learners expect the subject there, and easily misread an object in first place.",
            hint="Begin with the subject where the context allows it.",
        ),
        example=Example(before="Den Lehrer fragt die Schülerin.", after="Die Schülerin fragt den Lehrer."),
    ),
}
