// The columns in which the lists of texts show a verdict.

import { h } from "../dom.js";
import { knows, number, percent, t } from "../wording.js";
import { scoreChip } from "./scale.js";
import { patternTitle, patternTitles } from "./verdict.js";

/** The level, or in a few words why there is none. */
export function levelCell({ level, level_reason: reason }) {
  return level ?? (knows(`no_level.${reason}`) ? h("span.quiet", null, t(`no_level.${reason}`)) : "–");
}

function fitsCell({ fits, state }) {
  if (state !== "succeeded") return h("span.quiet", null, t(`job.${state}`));
  if (fits == null) return h("span.quiet", null, t("verdict.none"));
  return fits ? h("span.good", null, t("column.yes")) : h("b.bad", null, t("column.no"));
}

const grammarCell = (codes) =>
  h("span.patterns.small", { title: codes.map(patternTitle).join(", ") }, patternTitles(codes) || "–");

/** By name. A row has the fields of a text in a course's summary. */
export function textColumns(...names) {
  // Figures about a text without a verdict would pass for one.
  const judged = (text, value) => (text.fits == null ? null : value);
  const figure = (name, format) => ({
    numeric: true,
    value: (text) => judged(text, text[name]),
    cell: (text) => (judged(text, text[name]) == null ? "–" : format(text[name])),
  });
  const columns = {
    level: { value: (text) => text.level, cell: levelCell },
    fits: { value: (text) => text.fits, cell: fitsCell },
    known: figure("known", percent),
    new_words: { ...figure("new_words", (n) => number(n, 0)), ascends: true },
    new_grammar: {
      value: (text) => judged(text, text.known == null ? null : text.new_grammar.length),
      cell: (text) => grammarCell(judged(text, text.new_grammar) ?? []),
    },
    barriers: figure("barriers", (n) => number(n, 0)),
    mean: { numeric: true, value: (text) => text.score?.mean, cell: (text) => scoreChip(text.score?.mean) },
  };
  return names.map((name) => ({ name, label: t(`column.${name}`), ...columns[name] }));
}
