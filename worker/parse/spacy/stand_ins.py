"""What the model is shown in place of words that its newspapers did not have.

It reads 'Lehrerinnen' for 'Lehrer:innen', 'er liebt' for 'du liebst' and 'Nehmen Sie' for 'Nimm'. The
tokens keep their own forms.
"""

from itertools import pairwise

from worker.german.conjugation import AUXILIARY_LEMMAS, MODAL_LEMMAS, UNKNOWN, Inflection, Rank, Verbs
from worker.german.nouns import Nouns
from worker.german.prefixes import PARTICLES
from worker.german.word_set import word_set

_ARTICLES = word_set("den die das dem ein eine einen einem alle diese diesen dieses jede jeden jedes")
_PRONOUNS = word_set("""
    mir mich dir dich uns euch ihn ihm dein deine deinen deinem deiner euer eure euren eurem eurer bitte mal
""")
_QUESTION_WORDS = word_set("ob dass warum weshalb wie was wer wo wann welche welcher welches woran wozu")
_CLAUSE_ENDS = word_set(", ; : - ( und oder . !")
_LEAD_INS = word_set('" - ( , Bitte Also Dann Jetzt Nun Und Aber Oder Na Ja Nein')
# Also imperatives, but hardly ever meant as such.
_NEVER_COMMANDS = word_set(
    "bitte danke weil fast gleich still lang lange nah nahe wohl recht ende schade macht acht laut trotz wehe"
)
# Nouns or adjectives too, but at the start of a task without another verb they are imperatives.
_TASK_WORDS = word_set("""
    antworte decke falte folge forme frage klebe kreise kürze liste male rate runde schätze spiele stelle
    suche teile trenne wende würze zeige
""")
_DETERMINER_STEMS = word_set("mein dein sein kein dies viel")
_AFTER_NOUNS = word_set("der des eines einer von vom und oder")


class StandIns:
    def __init__(self, verbs: Verbs, nouns: Nouns, rank: Rank) -> None:
        self._readings, self._nouns, self._rank = verbs.readings, nouns, rank

    def usual_case(self, word: str) -> str:
        """For a heading in capitals: 'WÖRTER' becomes 'Wörter', and 'NATO' stays."""
        return min(word, word.lower(), word.capitalize(), key=lambda form: self._rank(form) or UNKNOWN)

    def polite_form(self, infinitive: str) -> str:
        """The verb before 'Sie'. The model takes 'Kreuzen' and 'Fragen' for nouns even there."""
        if infinitive in AUXILIARY_LEMMAS or infinitive in MODAL_LEMMAS:
            return "seien" if infinitive == "sein" else infinitive
        return "nehmen" if infinitive in self._nouns else infinitive

    def clarify_first_word(self, words: list[str]) -> None:
        """Its capital makes a noun of the verb in 'Kreuzen Sie an' and of the adjective in 'Liebe Anna'."""
        first = 0 if words[0][-1].isalpha() else 1
        if first + 1 >= len(words):
            return
        word, following = words[first].lower(), words[first + 1]
        if following in ("Sie", "wir") and word.endswith("n"):
            if word != "sein" and any(reading.mood == "Inf" for reading in self._readings(word)):
                words[first] = words[first] if self.polite_form(word) == word else "Nehmen"
        elif following == "ich" and word in self._nouns:
            if any(reading[1:] == ("Ind", "Pres", "1Sing") for reading in self._readings(word)):
                words[first] = words[first] if self._is_finite(word) or word == "habe" else "Nehme"
        elif len(word) > 4 and following.istitle() and word.endswith(("e", "er", "es")):
            stem, _, ending = word.rpartition("e")
            is_greeting = stem == "lieb" and "," in words[first : first + 5]
            is_misread = stem not in _DETERMINER_STEMS and word in self._nouns
            if is_greeting or (is_misread and self._is_adjective(stem)):
                words[first] = "Neue" + ending

    def address_third_person(self, words: list[str]) -> None:
        """'Liebst du' becomes 'Liebt er', and 'Habt ihr' 'Haben wir'."""
        if "du" in words or "Du" in words:
            self._replace_du(words)
        if "ihr" in words or "Ihr" in words:
            self._replace_ihr(words)

    def _replace_du(self, words: list[str]) -> None:
        pronouns = {index for index, word in enumerate(words) if word in ("du", "Du")}
        found = False
        for index, word in enumerate(words):
            is_candidate = word.endswith("t") and (word.islower() or index + 1 in pronouns)
            if (
                is_candidate
                and word not in ("erst", "meist", "längst")
                and (third := self._third_person(word.lower()))
            ):
                words[index], found = third if word.islower() else third.capitalize(), True
        if found:
            for index in pronouns:
                words[index] = "er" if index else "Er"

    def _third_person(self, form: str) -> str | None:
        for reading in self._readings(form):
            if reading.agreement == "2Sing" and reading.mood != "Imp":
                wanted = reading._replace(agreement="3Sing")
                stem = form[:-2]
                for candidate in (stem + "t", stem, form, form[:-1], form[:-3], stem + "d", "ist"):
                    if wanted in self._readings(candidate):
                        return candidate
        return None

    def _replace_ihr(self, words: list[str]) -> None:
        for index in (index for index, word in enumerate(words) if word in ("ihr", "Ihr")):
            for place in (index - 1, index + 1):
                verb = words[place] if 0 <= place < len(words) else ""
                readings = self._readings(verb.lower()) if verb.endswith(("t", "eid")) else ()
                is_verb = verb.islower() or place == 0
                if (
                    is_verb
                    and readings
                    and all(r.agreement == "2Plur" for r in readings)
                    and readings[0].tense != "Past"
                ):
                    plural = "sind" if readings[0].lemma == "sein" else readings[0].lemma
                    words[place] = plural if verb.islower() else plural.capitalize()
                    words[index] = "wir" if index else "Wir"
                    break

    def loose_hyphens(self, forms: list[str]) -> list[int]:
        """Where a compound was typed with spaces: 'Wellness - Hotel', 'Hin - und Rückfahrt'."""
        found = []
        for index in range(1, len(forms) - 1):
            if forms[index] != "-" or not (forms[index - 1][0].isupper() or forms[index - 1].isdigit()):
                continue
            is_suspended = forms[index + 1] in ("und", "oder") and index + 2 < len(forms)
            last = forms[index + 1 + is_suspended]
            # 'Er kauft Brot - Die Milch ...' has a dash.
            is_noun = last[0].isupper() and (self._rank(last) or UNKNOWN) <= (
                self._rank(last.lower()) or UNKNOWN
            )
            if is_noun:
                found.append(index)
        return found

    def commands(self, words: list[str]) -> dict[int, Inflection]:
        """Where imperatives stand: the one that opens the sentence, and those joined to it."""
        first = 0
        while words[first] in _LEAD_INS and first + 1 < len(words):
            first += 1
        command = self._command(words[first].lower())
        if command is None or "?" in words or not self._opens_command(words, first, command):
            return {}
        found = {first: command}
        for index in range(first + 2, len(words)):
            if words[index - 1] in ("und", "oder", ",") and words[index].islower():
                joined = self._command(words[index])
                if (
                    joined
                    and joined.agreement == command.agreement
                    and self._opens_command(words, index, joined)
                ):
                    found[index] = joined
        return found

    def _command(self, form: str) -> Inflection | None:
        readings = () if form in _NEVER_COMMANDS else self._readings(form)
        for reading in readings:
            if reading.mood == "Imp" and reading.lemma == readings[0].lemma:
                # 'mehr' and 'statt' are far commoner than 'mehren' and 'statten'.
                rank = self._rank(form) or UNKNOWN
                is_other_word = reading.agreement == "2Sing" and 1.5 * rank < (
                    self._rank(reading.lemma) or UNKNOWN
                )
                return None if is_other_word and form not in _TASK_WORDS else reading
        return None

    def _opens_command(self, words: list[str], first: int, command: Inflection) -> bool:
        form = words[first].lower()
        rest = [*words[first + 1 : first + 60], ".", "."]
        clause = rest[: next(place for place, word in enumerate(rest) if word in _CLAUSE_ENDS)]
        if rest[0] in ("ich", "er", "man", "wir") or (form == "sei" and rest[0] in ("es", "dies")):
            return False
        if self._is_finite(form):
            # 'Ordnet die Bilder', but not 'Fehlt das Geld, scheitert der Plan' or 'Also holt das Kind ...'.
            if any(word.startswith(("euch", "eur", "euer")) for word in clause) or "bitte" in rest[:1]:
                return True
            is_condition = any(
                comma == "," and (word in ("so", "dann") or self._is_finite(word))
                for comma, word in pairwise(rest)
            )
            follows_adverb = first > 0 and words[first - 1] in _LEAD_INS - {'"', "-", "(", ",", "Bitte"}
            is_joined = first > 1 and words[first].islower()
            return (rest[0] in _ARTICLES or is_joined) and not is_condition and not follows_adverb
        if rest[0] in _PRONOUNS or rest[0] in _ARTICLES or (rest[0] == "," and rest[1] in _QUESTION_WORDS):
            return True
        # 'Schlaf ist wichtig' and 'Versuche zeigen das' have their verb.
        if any(word.islower() and self._is_finite(word) for word in clause):
            return form in ("lass", "geh", "komm", "bleib")
        if form in _TASK_WORDS and rest[0].islower() and rest[0] not in _AFTER_NOUNS:
            return words[-1] in (".", "!", ":") or clause[-1] in PARTICLES
        changes_vowel = command.lemma[: len(form) - 1] != form[:-1]
        has_particle = bool(clause) and clause[-1] in PARTICLES
        return changes_vowel or has_particle or not self._is_noun_or_adjective(words[first])

    def _is_finite(self, word: str) -> bool:
        return any(r.mood == "Ind" and r.agreement[0] == "3" for r in self._readings(word))

    def _is_noun_or_adjective(self, word: str) -> bool:
        stem = word.lower().removesuffix("e")
        if word[0].isupper() and 2 * (self._rank(word) or UNKNOWN) < (self._rank(word.lower()) or UNKNOWN):
            return True
        return self._is_adjective(stem)

    def _is_adjective(self, stem: str) -> bool:
        return all((self._rank(stem + ending) or UNKNOWN) < 150_000 for ending in ("es", "er", "em"))
