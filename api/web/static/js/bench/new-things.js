// The words and the grammar above the target: of the whole text, and of one passage.

import { button, h } from "../dom.js";
import { levelChip } from "../figures/levels.js";
import { wordKey } from "../text/passages.js";
import { config, language, t } from "../wording.js";

const FIRST_WORDS = 200;

/** `actions.onKnown` is there only if the target is a class that the teacher may change. */
function wordItem({ lemma, level, easier, explained }, position, { onCause, onKnown }) {
  const notes = [
    easier?.length > 0 && [`${t("new.easier")} `, h("span", { lang: "de" }, easier.join(", "))],
    explained && t("new.explained"),
  ].filter(Boolean);
  const label = t("new.make_known", { word: lemma });
  // By position, so that the focus passes to the next word when this one has become known.
  const attributes = { class: "make-known", "aria-label": label, title: label, "data-focus": `known-${position}` };
  return h(
    "li",
    null,
    button(lemma, () => onCause(wordKey(lemma)), { class: "new-word", lang: "de", "data-focus": wordKey(lemma) }),
    levelChip(level),
    h(
      "span.quiet.small",
      null,
      notes.map((note, i) => [i > 0 && " · ", note]),
    ),
    onKnown && button(h("span", null, t("new.known")), () => onKnown({ words: [lemma] }, lemma), attributes),
  );
}

export function wordList(words, actions, most = FIRST_WORDS) {
  const items = words.slice(0, most).map((word, position) => wordItem(word, position, actions));
  function showAll() {
    const all = wordList(words, actions, Infinity);
    element.replaceWith(all);
    all.querySelectorAll(".new-word")[most].focus();
  }
  const more = words.length > most && button(t("list.show_all", { n: words.length }), showAll, { class: "plain" });
  const element = h("div", null, h("ul.words", null, items), more);
  return element;
}

/** A pattern that opens to its explanation and hint. `note` stands at the right of its title. */
export function patternItem({ code, level, quotes, note, group, open, ontoggle, onKnown, action }) {
  const { [language]: wording, rewrite } = config.patterns[code];
  const makeKnown = () => onKnown({ grammar: [code] }, wording.title);
  const actions = [action, level && onKnown && button(t("new.grammar_known"), makeKnown, { class: "plain" })].filter(
    Boolean,
  );
  return h(
    "details.reason",
    { name: group, open, ontoggle, "data-code": code },
    h(
      "summary",
      { "data-focus": code },
      h("b", null, wording.title),
      level && [" ", levelChip(level)],
      quotes.map((words) => [" ", h("mark", { lang: "de" }, words)]),
      " ",
      note,
    ),
    h(
      "div.stack",
      null,
      h("p.quiet", null, wording.explanation),
      h(
        "div.hint",
        null,
        h("p", null, h("b", null, `${t("sentence.hint")}: `), wording.hint),
        rewrite && h("p.quiet.small", { lang: "de" }, `${rewrite.before} → ${rewrite.after}`),
      ),
      actions.length > 0 && h("div.row.actions", null, actions),
    ),
  );
}

const LONGEST_QUOTE = 5;

function shortened(quote) {
  const words = quote.split(/\s+/);
  return words.length > LONGEST_QUOTE ? `${words[0]} ${words[1]} … ${words.at(-1)}` : quote;
}

/** A cause's words in its passage; none where it is about the whole. */
export function quotesOf(passage, { spans }) {
  const codePoints = [...passage.text];
  return spans
    .map(([start, end]) => codePoints.slice(start - passage.start, end - passage.start))
    .filter((words) => words.length < codePoints.length)
    .map((words) => shortened(words.join("")));
}

/** Each pattern with its first place in the text, and a button that leads through the others. */
export function grammarList(grammar, passages, { onCause, onKnown }) {
  return grammar
    .filter(({ code }) => config.patterns[code])
    .map(({ code, level }) => {
      const causeIn = ({ causes }) => causes.find(({ key }) => key === code);
      const holders = passages.filter(causeIn);
      const quotes = holders.length ? quotesOf(holders[0].passage, causeIn(holders[0])) : [];
      const note = h("span.impact.quiet.small", null, t("new.places", { n: holders.length }));
      const action = button(t("new.show_place", { n: holders.length }), () => onCause(code), { class: "plain" });
      return patternItem({ code, level, quotes, note, group: "grammar", onKnown, action });
    });
}
