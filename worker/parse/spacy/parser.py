"""spaCy's German model, delivering Universal Dependencies."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from worker.german.conjugation import Verbs
from worker.german.lemmas import UNDECIDED, Entry, Lemmas
from worker.german.newspaper import newspaper_form
from worker.german.nouns import Nouns
from worker.german.tags import AUXILIARY_RELATIONS, UPOS
from worker.parse.foreign_trees import mark_relative_clauses
from worker.parse.pieces import attach_piece, pieces
from worker.parse.sentence import ParsedSentence, Token
from worker.parse.spacy.agreement import set_verb_morphology
from worker.parse.spacy.network.model import GermanModel, is_known_model
from worker.parse.spacy.repairs import choose_verbs_of_participles, relabel_subjects_of_commands, repair
from worker.parse.spacy.stand_ins import StandIns
from worker.parse.spacy.stock import StockModel
from worker.parse.spacy.tiger import NOT_GUESSED, TigerTree, to_universal
from worker.segment.tokens import Span, token_spans

# The caches never hold more of a word than this, however long a URL is.
_LONGEST_FORM = 100


@dataclass(slots=True)
class _Piece:
    """A sentence, or a part of an overlong one, and what the model is shown of it."""

    sentence: ParsedSentence
    spans: list[Span]
    forms: list[str]
    shown: list[str]
    # Where 'Sie' was put in after an imperative, and which tokens were joined to a neighbour.
    commands: list[int]
    joined: list[int]
    is_shortened: bool


class _GuessNeededError(Exception):
    """A stand-in or a repaired tag hid that the model's guess at a lemma counts."""


class SpacyParser:
    def __init__(self, folder: Path) -> None:
        self._model = GermanModel(folder) if is_known_model(folder) else StockModel(folder)
        self.name = f"spacy/{self._model.name}"
        self._verbs = Verbs(self._model.rank)
        nouns = Nouns(self._model.rank)
        self._stand_ins = StandIns(self._verbs, nouns, self._model.rank)
        self._lemmas = Lemmas(self._verbs, nouns, self._model.rank)
        self._sure_entry = lru_cache(maxsize=32_768)(self._entry_without_guess)

    def parse(self, texts: Sequence[str]) -> list[ParsedSentence]:
        return self.parse_tokenised(texts, [token_spans(text) for text in texts])

    def parse_tokenised(self, texts: Sequence[str], spans: Sequence[list[Span]]) -> list[ParsedSentence]:
        sentences = [ParsedSentence(text, []) for text in texts]
        prepared = [
            self._prepare(sentence, piece)
            for sentence, all_spans in zip(sentences, spans, strict=True)
            for piece in pieces(sentence.text, all_spans)
        ]
        trees = self._model.annotate([piece.shown for piece in prepared], self._needs_guess)
        for piece, tree in zip(prepared, trees, strict=True):
            try:
                tokens = self._tokens(piece, tree)
            except _GuessNeededError:
                tokens = self._tokens(piece, self._model.annotate([piece.shown])[0])
            attach_piece(piece.sentence.tokens, tokens)
        return sentences

    def _prepare(self, sentence: ParsedSentence, spans: list[Span]) -> _Piece:
        text = sentence.text
        forms = [text[start:end] for start, end in spans]
        is_shortened = len(text) > _LONGEST_FORM and max(map(len, forms)) > _LONGEST_FORM
        if is_shortened:
            forms = [form[:_LONGEST_FORM] for form in forms]
        words = list(map(newspaper_form, forms))
        if text.isupper():
            words = list(map(self._stand_ins.usual_case, words))
        self._stand_ins.address_third_person(words)
        commands = self._stand_ins.commands(words)
        if not commands:
            self._stand_ins.clarify_first_word(words)
        hyphens = self._stand_ins.loose_hyphens(forms) if "-" in forms and not commands else []
        shown = [
            word if span[1] == following[0] else word + " "
            for word, span, following in zip(words, spans, spans[1:], strict=False)
        ]
        shown.append(words[-1])
        for index, command in reversed(commands.items()):
            polite = self._stand_ins.polite_form(command.lemma)
            polite = polite if forms[index].islower() else polite.capitalize()
            shown[index : index + 1] = [polite + " ", "Sie " if shown[index][-1] == " " else "Sie"]
        joined = []
        for index in reversed(hyphens):
            if forms[index + 1].islower():
                shown[index - 1 : index + 1] = [words[index - 1] + "- "]
                joined.append(index)
            else:
                shown[index - 1 : index + 2] = [f"{words[index - 1]}-{shown[index + 1]}"]
                joined += [index, index - 1]
        return _Piece(sentence, spans, forms, shown, list(commands), joined[::-1], is_shortened)

    def _tokens(self, piece: _Piece, tree: TigerTree) -> list[Token]:
        for index in piece.commands:
            tree.remove(index + 1)
            tree.tags[index] = "VVIMP"
        for index in piece.joined:
            if piece.forms[index] == "-":
                tree.insert(index, "-", "$(", index - 1, "punct")
            else:
                tree.lemmas[index] = tree.lemmas[index].partition("-")[2] or piece.forms[index + 2]
                tree.insert(index, piece.forms[index], "NN", index, "adc")
        tree.forms = piece.forms
        repair(tree, self._verbs)
        are_words = self._lemmatise(tree)
        set_verb_morphology(tree, self._verbs)
        if "VVIMP" in tree.tags:
            relabel_subjects_of_commands(tree)
        heads, relations = to_universal(tree)
        upos = [
            "AUX" if relation in AUXILIARY_RELATIONS else UPOS[tag]
            for tag, relation in zip(tree.tags, relations, strict=True)
        ]
        forms = tree.forms
        if piece.is_shortened:
            forms = [piece.sentence.text[start:end] for start, end in piece.spans]
        starts, ends = zip(*piece.spans, strict=True)
        columns = (
            forms,
            tree.lemmas,
            upos,
            tree.tags,
            tree.morphs,
            heads,
            relations,
            starts,
            ends,
            are_words,
        )
        tokens = list(map(Token, range(len(heads)), *columns))
        if "acl" in relations:
            mark_relative_clauses(tokens)
        return tokens

    def _lemmatise(self, tree: TigerTree) -> tuple[bool, ...]:
        """Replaces the model's lemmas and tags, and tells which tokens are words."""
        guesses = tree.lemmas
        lemmas, tags, are_words = zip(*map(self._sure_entry, tree.forms, tree.tags), strict=True)
        tree.lemmas, tree.tags = list(lemmas), list(tags)
        index = -1
        for _ in range(lemmas.count(UNDECIDED)):
            index = lemmas.index(UNDECIDED, index + 1)
            form, tag, guess, morph = tree.forms[index], tags[index], guesses[index], tree.morphs[index]
            if guess == NOT_GUESSED:
                raise _GuessNeededError
            if tag in ("NN", "NNE"):
                use = morph.get("Number"), morph.get("Gender"), morph.get("Case")
                tree.lemmas[index] = self._lemmas.noun(form, guess, use)
            else:
                tree.lemmas[index], tree.tags[index], _ = self._lemmas.entry(form, tag, guess)
        if "VVPP" in tree.tags:
            choose_verbs_of_participles(tree)
        return are_words

    def _needs_guess(self, word: str, tag: str) -> bool:
        """Guessing lemmas is the model's largest layer. The guess for 'Wellness-Hotel' may be cut in two."""
        return "-" in word or self._sure_entry(word, tag).lemma == UNDECIDED

    def _entry_without_guess(self, form: str, tag: str) -> Entry:
        """UNDECIDED for a form of several verbs or of none, a name that may be a genitive, and some nouns."""
        if tag[0] == "V":
            readings = self._verbs.readings(newspaper_form(form).lower())
            is_open = len({reading.lemma for reading in readings}) != 1
        else:
            is_open = tag == "NE" and newspaper_form(form).endswith("s")
        if is_open and any(map(str.isalnum, form)):
            return Entry(UNDECIDED, tag, is_word=True)
        return self._lemmas.entry(form, tag, NOT_GUESSED)
