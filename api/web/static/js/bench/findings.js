// What stands beside the draft: the verdict, the barriers, what is new, the formulas and what was skipped.

import { button, fill, h } from "../dom.js";
import { levelChip, levelEstimate } from "../figures/levels.js";
import { scoreChip } from "../figures/scale.js";
import { knownLine, knownShare, levelReason, targetName, verdictLines } from "../figures/verdict.js";
import { createTabs } from "../tabs.js";
import { newThings, passagesOf } from "../text/passages.js";
import { number, t } from "../wording.js";
import { grammarList, wordList } from "./new-things.js";

const FIRST_BARRIERS = 3;

function verdictCard(summary, { words, grammar }) {
  const [headline, detail] = verdictLines(summary);
  const [card, colour] = summary.fits === null ? ["", ""] : summary.fits ? [".fits", ".good"] : [".too-hard", ".bad"];
  const share = summary.fits === null ? null : knownShare(summary);
  const codes = grammar.map(({ code }) => code);
  return h(
    `section.card.verdict${card}`,
    null,
    h(
      "div.row.spread",
      null,
      h(`h2.verdict-line${colour}`, null, headline),
      summary.level && h("p.estimate", null, h("span.quiet.small", null, t("column.level")), ` ${summary.level}`),
    ),
    h("p", null, detail),
    share !== null && h("p.known.small", null, knownLine(share, words.length, codes)),
  );
}

function instructions() {
  const steps = ["first", "second", "third"].map((step) => h("li", null, t(`start.${step}`)));
  return h("section.card.stack", null, h("h2", null, t("start.title")), h("ol.steps-list", null, steps));
}

function formulaTable(formulas) {
  const rows = Object.entries(formulas).map(([name, value]) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, t(`formula.${name}`)),
      h("td.number", null, number(value)),
      h("td.quiet", null, t(`formula_reading.${name}`)),
    ),
  );
  return h("table", null, h("tbody", null, rows));
}

function skippedTable(skipped) {
  const rows = skipped.map(({ kind, text, level }) =>
    h(
      "tr",
      null,
      h("th.quiet", { scope: "row" }, t(`skipped.${kind}`)),
      h("td", null, text),
      h("td.number", null, level && levelChip(level)),
    ),
  );
  return h("table.skipped", null, h("tbody", null, rows));
}

/** A card that stays open or shut from one check to the next. */
function folding(open) {
  const heading = h("h2"),
    body = h("div");
  const element = h("details.card", { open, hidden: true }, h("summary", null, heading), body);
  function show(title, content) {
    element.hidden = !content;
    heading.textContent = title;
    fill(body, content);
  }
  return { element, show };
}

export function createFindings(sentencePanel, onPick, onTab) {
  const verdict = h("div.verdict-place");
  const start = instructions();
  const [barriers, estimate, formulas, skipped] = [true, false, false, false].map(folding);
  const cards = [barriers, estimate, formulas, skipped];
  const panels = {
    sentences: h(
      "div.stack",
      null,
      barriers.element,
      sentencePanel,
      estimate.element,
      formulas.element,
      skipped.element,
    ),
    words: h("div.card.stack"),
    grammar: h("div.card.stack"),
  };
  const tabs = createTabs(t("bench.findings"), panels, onTab);
  const element = h(
    "aside.findings",
    { "aria-label": t("bench.findings") },
    tabs.element,
    h("div.panels", null, start, Object.values(panels)),
  );
  let allBarriers = false;

  function showBarriers({ summary, sentences }) {
    const listed = allBarriers ? summary.barriers : summary.barriers.slice(0, FIRST_BARRIERS);
    const items = listed.map((index) => {
      const { score, text, level } = sentences[index];
      const label = [scoreChip(score), " ", h("span.excerpt", { lang: "de" }, text), level && [" ", levelChip(level)]];
      return h(
        "li",
        null,
        button(label, () => onPick(index), { "data-focus": index }),
      );
    });
    const showAll = () => {
      allBarriers = true;
      showBarriers({ summary, sentences });
      barriers.element.querySelectorAll("li button")[FIRST_BARRIERS].focus();
    };
    const more =
      listed.length < summary.barriers.length &&
      button(t("list.show_all", { n: summary.barriers.length }), showAll, { class: "plain" });
    const list = h("ol.barrier-list", null, items);
    const scrolled = barriers.element.querySelector("ol")?.scrollTop;
    barriers.show(t("bench.barriers"), items.length && summary.fits !== null ? [list, more] : null);
    if (scrolled) list.scrollTop = scrolled;
  }

  function showNew(result, { words, grammar }, actions) {
    const target = targetName(result.summary);
    const count = (entries) => [" ", h("span.count", null, number(entries.length, 0))];
    const note = (key) => h("p.quiet.small", null, t(key, { target }));
    tabs.name("sentences", t("new.sentences_tab"));
    tabs.name("words", t("new.words_tab"), count(words));
    tabs.name("grammar", t("new.grammar_tab"), count(grammar));
    fill(
      panels.words,
      note(words.length ? "new.words_help" : "new.no_words"),
      words.length > 0 && [wordList(words, actions), actions.onKnown && note("new.click_help")],
    );
    fill(
      panels.grammar,
      note(grammar.length ? "new.grammar_help" : "new.no_grammar"),
      h("div", null, grammarList(grammar, passagesOf(result), actions)),
    );
  }

  function show(result, actions) {
    const fresh = result && newThings(result);
    fill(verdict, result && verdictCard(result.summary, fresh));
    start.hidden = Boolean(result);
    tabs.element.hidden = !result?.vocabulary?.length;
    if (tabs.element.hidden) tabs.open("sentences");
    panels.sentences.classList.toggle("idle", !result);
    if (!result) return cards.forEach((card) => card.show("", null));
    const { summary } = result;
    showNew(result, fresh, actions);
    showBarriers(result);
    const tooShort =
      summary.level_reason === "too_little_text" && h("p.quiet", null, levelReason(summary.level_reason));
    estimate.show(t("level.estimate"), summary.level ? levelEstimate(summary) : tooShort);
    formulas.show(t("formula.title"), result.summary.formulas && formulaTable(result.summary.formulas));
    skipped.show(
      `${t("skipped.title")} (${result.skipped.length})`,
      result.skipped.length ? skippedTable(result.skipped) : null,
    );
  }

  function highlight(index) {
    barriers.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    barriers.element.querySelector(`[data-focus="${index}"]`)?.setAttribute("aria-current", "true");
  }

  return { element, verdict, show, highlight, openSentences: () => tabs.open("sentences") };
}
