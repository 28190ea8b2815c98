// Two versions side by side, sentence by sentence.

import { h } from "../dom.js";
import { diffWords } from "../text/diff.js";
import { t } from "../wording.js";
import { scoreChip } from "./scale.js";

function cell(sentence, runs, tag) {
  if (!sentence) return h("td");
  const words = runs.map(({ text, changed }) => (changed ? h(tag, null, text) : text));
  const barrier = sentence.barrier && h("b.bad.small.note", null, ` ${t("profile.barrier")}`);
  return h(
    "td",
    null,
    h("p", null, scoreChip(sentence.score), h("span", null, h("span", { lang: "de" }, words), barrier)),
  );
}

function row({ change, before, after }) {
  const same = change === "unchanged";
  const [gone, added] = same
    ? [[{ text: before.text }], [{ text: after.text }]]
    : diffWords(before?.text ?? "", after?.text ?? "");
  return h("tr", { class: same && "same" }, cell(before, gone, "del"), cell(after, added, "ins"));
}

function heading({ version, summary }) {
  const facts = [summary.level, t("unit.barriers", { n: summary.barriers.length })].filter(Boolean);
  return h("th", { scope: "col" }, h("b", null, t("history.version", { n: version })), ` · ${facts.join(" · ")}`);
}

export function comparisonTable({ before, after, sentences, same_model: sameModel }, withUnchanged) {
  const shown = sentences.filter(({ change }) => withUnchanged || change !== "unchanged");
  return [
    !sameModel && h("p.bad", null, t("history.other_model")),
    shown.length
      ? h(
          "table.comparison",
          null,
          h("thead", null, h("tr", null, heading(before), heading(after))),
          h("tbody", null, shown.map(row)),
        )
      : h("p.empty", null, t("history.no_change")),
  ];
}
