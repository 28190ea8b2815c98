// What a class knows beyond its level, to look through and to change.

import { button, fill, h } from "../dom.js";
import { offerUndo } from "../notices.js";
import { config, language, number, t } from "../wording.js";

const PAGE = 200;

const { compare } = new Intl.Collator("de");
const { compare: compareTitles } = new Intl.Collator("de", { ignorePunctuation: true });

/** `change` takes the body of a PATCH. It is null if the teacher may only read. */
export function createWordCard(change) {
  const heading = h("h2", { tabindex: -1 });
  const label = t("class.search");
  const search = h("input", { type: "search", placeholder: label, "aria-label": label, oninput: () => draw(PAGE) });
  const body = h("div.stack");
  let words = [],
    limit = PAGE;

  async function remove(word) {
    const neighbour = body.querySelector("li:has(:focus) + li button");
    (neighbour ?? heading).focus({ preventScroll: true });
    if (await change({ remove_words: [word] }))
      offerUndo(t("class.removed", { word }), () => change({ add_words: [word] }));
  }

  function draw(newLimit = limit) {
    limit = newLimit;
    const wanted = search.value.trim().toLowerCase();
    const found = words.filter((word) => word.toLowerCase().includes(wanted));
    const items = found.slice(0, limit).map((word) => {
      const attributes = { class: "plain", "aria-label": t("class.remove", { word }), "data-focus": `word:${word}` };
      return h("li", null, h("span", { lang: "de" }, word), change && button("×", () => remove(word), attributes));
    });
    const more = button(t("list.more"), () => draw(limit + PAGE), { "data-focus": "more" });
    search.hidden = !words.length;
    fill(heading, t("class.words"), ` (${number(words.length, 0)})`);
    fill(
      body,
      items.length
        ? h("ul.chips", null, items)
        : h("p.quiet", null, t(words.length ? "class.no_match" : "class.no_words")),
      found.length > limit && h("div", null, more),
    );
  }

  function show(profile) {
    words = profile.words.toSorted(compare);
    draw();
  }

  return { element: h("section.card.stack", null, h("div.row.spread", null, heading, search), body), show };
}

/** The patterns above the class's level, by level, each with a box to tick. */
export function createGrammarCard(change) {
  const help = h("p.quiet.small");
  const groups = config.levels.map((level) => {
    const patterns = Object.entries(config.patterns).filter(([, each]) => each.is_grammar && each.level === level);
    patterns.sort(([, a], [, b]) => compareTitles(a[language].title, b[language].title));
    const boxes = patterns.map(([code]) => h("input", { type: "checkbox", value: code, disabled: !change }));
    const items = patterns.map(([, pattern], i) => {
      const example = h("span.quiet.small", { lang: "de" }, pattern.example);
      return h("li", null, h("label", null, boxes[i], h("span", null, pattern[language].title, " ", example)));
    });
    const onchange = ({ target }) => change({ [target.checked ? "add_grammar" : "remove_grammar"]: [target.value] });
    const count = h("span.quiet");
    const summary = h("summary", null, h("b", null, level), " ", count);
    return { level, boxes, count, element: h("details", { onchange }, summary, h("ul.ticks", null, items)) };
  });
  let shownLevel;

  function show({ level, grammar }) {
    const rank = config.levels.indexOf(level);
    fill(help, t("class.grammar_help", { level }));
    groups.forEach(({ boxes, count, element }, i) => {
      for (const box of boxes) box.checked = grammar.includes(box.value);
      fill(count, t("class.ticked", { n: boxes.filter((box) => box.checked).length, of: boxes.length }));
      element.hidden = i <= rank;
      if (level !== shownLevel) element.open = i === rank + 1;
    });
    shownLevel = level;
  }

  const lists = groups.map((group) => group.element);
  return { element: h("section.card.stack", null, h("h2", null, t("class.grammar")), help, lists), show };
}
