// What stands beside the draft: the verdict, the barriers, the formulas and what was skipped.

import { button, fill, h } from "../dom.js";
import { levelEstimate } from "../figures/levels.js";
import { scoreChip } from "../figures/scale.js";
import { number, t } from "../wording.js";

const FIRST_BARRIERS = 4;

export function verdictLines({ score, fits, barriers, target_level: target }) {
  if (!score) return [t("verdict.no_prose"), t("verdict.no_prose_why")];
  return [
    t(!fits ? "verdict.too_hard" : barriers.length ? "verdict.fits_overall" : "verdict.fits", { target }),
    t(barriers.length ? "verdict.barriers" : "verdict.no_barriers", { target, n: barriers.length }),
  ];
}

function verdict(summary) {
  const [headline, detail] = verdictLines(summary);
  const [card, colour] = !summary.score ? ["", ""] : summary.fits ? [".fits", ".good"] : [".too-hard", ".bad"];
  return h(
    `section.card.stack.verdict${card}`,
    null,
    h("div", null, h(`h2.verdict-line${colour}`, null, headline), h("p", null, detail)),
    summary.score && levelEstimate(summary),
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
  const rows = skipped.map(({ kind, text }) =>
    h(
      "tr",
      null,
      h("th.quiet", { scope: "row" }, t(`skipped.${kind}`)),
      h("td", null, text),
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

export function createFindings(sentencePanel, onPick) {
  const top = h("div", null, instructions());
  const [barriers, formulas, skipped] = [true, false, false].map(folding);
  const element = h(
    "aside.findings.stack",
    { "aria-label": t("bench.findings") },
    top,
    barriers.element,
    sentencePanel,
    formulas.element,
    skipped.element,
  );
  let allBarriers = false;

  function showBarriers({ summary, sentences }) {
    const listed = allBarriers ? summary.barriers : summary.barriers.slice(0, FIRST_BARRIERS);
    const items = listed.map((index) => {
      const label = [scoreChip(sentences[index].score), " ", h("span.excerpt", { lang: "de" }, sentences[index].text)];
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
    barriers.show(t("bench.barriers"), items.length ? [list, more] : null);
    if (scrolled) list.scrollTop = scrolled;
  }

  function show(result) {
    fill(top, result ? verdict(result.summary) : instructions());
    if (!result) return [barriers, formulas, skipped].forEach((card) => card.show("", null));
    showBarriers(result);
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

  return { element, show, highlight };
}
