// The chosen sentence: its score, its reasons with their words, and the hints.

import { button, fill, h } from "../dom.js";
import { scoreChip } from "../figures/scale.js";
import { config, language, number, t } from "../wording.js";

const LONGEST_QUOTE = 5;

function shortened(quote) {
  const words = quote.split(/\s+/);
  return words.length > LONGEST_QUOTE ? `${words[0]} ${words[1]} … ${words.at(-1)}` : quote;
}

function quotedWords(sentence, reason) {
  const codePoints = [...sentence.text];
  return reason.spans
    .map(([start, end]) => codePoints.slice(start - sentence.start, end - sentence.start))
    .filter((words) => words.length < codePoints.length)
    .map((words) => shortened(words.join("")));
}

function reasonItem(sentence, reason, open, onOpen) {
  const { [language]: wording, example } = config.reasons[reason.code];
  const impact = reason.impact >= 0.05 && [
    h("span.unseen", null, `${t("reason.impact")} `),
    `+${number(reason.impact)}`,
  ];
  return h(
    "details.reason",
    { name: "reason", open, ontoggle: onOpen },
    h(
      "summary",
      { "data-focus": reason.code },
      h("b", null, wording.title),
      quotedWords(sentence, reason).map((words) => [" ", h("mark", { lang: "de" }, words)]),
      " ",
      impact && h("span.impact.quiet.small", { title: t("reason.impact") }, impact),
    ),
    h(
      "div.stack",
      null,
      h("p.quiet", null, wording.explanation),
      h(
        "div.hint",
        null,
        h("p", null, h("b", null, `${t("sentence.hint")}: `), wording.hint),
        h("p.quiet.small", { lang: "de" }, `${example.before} → ${example.after}`),
      ),
    ),
  );
}

export function createSentencePanel({ onStep, onReason }) {
  const heading = h("h2");
  const step = (label, sign, by) =>
    button(sign, () => onStep(by), { class: "plain", "aria-label": t(label), title: t(label) });
  const body = h("div.stack");
  const stepper = h("div.row.stepper", null, step("chosen.previous", "←", -1), step("chosen.next", "→", 1));
  const element = h(
    "section.card.chosen-sentence",
    { hidden: true },
    h("div.row.spread", null, heading, stepper),
    body,
  );

  function show(mark, summary) {
    element.hidden = !summary?.score;
    if (element.hidden) return;
    heading.textContent = mark ? t("chosen.title", { n: mark.index + 1, of: summary.sentences }) : t("chosen.none");
    if (!mark) return fill(body, h("p.quiet", null, t("chosen.help")));

    const { sentence } = mark,
      [low, high] = sentence.interval.map((bound) => number(bound));
    const judgement = t(sentence.barrier ? "chosen.barrier" : "chosen.fine", { target: summary.target_level });
    const reportOpen = () => onReason(items.findIndex((item) => item.open));
    const items = sentence.reasons.map((reason, position) => reasonItem(sentence, reason, position === 0, reportOpen));
    fill(
      body,
      h(
        "p.score-line",
        { role: "status" },
        scoreChip(sentence.score),
        " ",
        h(sentence.barrier ? "b.bad" : "b.good", null, judgement),
        h("span.quiet.small", null, ` · ${t("sentence.interval", { low, high })}`),
      ),
      mark.edited && h("p.quiet.small", null, t("chosen.edited")),
      h("p.unseen", { lang: "de" }, sentence.text),
      items.length ? h("div", null, items) : h("p.quiet", null, t("sentence.no_reasons")),
    );
  }

  return { element, show };
}
