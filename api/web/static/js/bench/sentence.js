// The chosen sentence or other passage: its level, what makes it hard, and how it could be put.

import { button, fill, h } from "../dom.js";
import { levelChip } from "../figures/levels.js";
import { scoreChip } from "../figures/scale.js";
import { targetName } from "../figures/verdict.js";
import { diffWords } from "../text/diff.js";
import { config, language, number, t } from "../wording.js";
import { patternItem, quotesOf, wordList } from "./new-things.js";

function impactOf(reason) {
  if (!(reason?.impact >= 0.05)) return null;
  const label = h("span.unseen", null, `${t("reason.impact")} `);
  return h("span.impact.quiet.small", { title: t("reason.impact") }, label, `+${number(reason.impact)}`);
}

function scoreLine(sentence, summary) {
  const [low, high] = sentence.interval.map((bound) => number(bound));
  const judgement = t(sentence.barrier ? "chosen.barrier" : "chosen.fine", { target: targetName(summary) });
  const look = summary.fits === null ? "quiet" : sentence.barrier ? "bad" : "good";
  return h(
    "p.score-line",
    { role: "status" },
    scoreChip(sentence.score),
    " ",
    h(`b.${look}`, null, summary.fits === null ? t("verdict.none") : judgement),
    h("span.quiet.small", null, ` · ${t("sentence.interval", { low, high })}`),
  );
}

function rewriteItem(sentence, { code, text, score }, apply) {
  const [gone, added] = diffWords(sentence.text, text);
  const marked = (runs, tag) => runs.map((run) => (run.changed ? h(tag, null, run.text) : run.text));
  const dropped = gone.filter((run) => run.changed && /\p{L}/u.test(run.text)).map((run) => run.text.trim());
  return h(
    "li.stack",
    null,
    h("p.wording", { lang: "de" }, marked(added, "ins")),
    dropped.length > 0 &&
      h("p.quiet.small", null, `${t("rewrite.instead_of")} `, h("del", { lang: "de" }, dropped.join(" … "))),
    h(
      "div.row.spread",
      null,
      h("span.small", null, scoreChip(score), "\u2002", config.rewrites[code]?.[language]),
      button(t("rewrite.apply"), apply),
    ),
  );
}

export function createSentencePanel({ onStep, onOpen, onRewrite }) {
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

  function patternItems({ passage, causes }, openCause, { onKnown }) {
    const ontoggle = ({ target }) => {
      if (target.open) onOpen((openCause = target.dataset.code));
      else if (target.dataset.code === openCause) onOpen(null);
    };
    // A result may name a pattern that a later model has dropped.
    const known = causes.filter(({ key }) => Object.hasOwn(config.patterns, key));
    return known.map((cause) =>
      patternItem({
        code: cause.key,
        level: cause.grammar?.level,
        quotes: quotesOf(passage, cause),
        note: impactOf(cause.reason),
        group: "reason",
        open: cause.key === openCause,
        ontoggle,
        onKnown,
      }),
    );
  }

  function show(mark, openCause, summary, actions) {
    element.hidden = !summary?.score && !mark;
    stepper.hidden = !summary?.score;
    if (element.hidden) return;
    if (!mark) {
      fill(heading, t("chosen.none"));
      return fill(body, h("p.quiet", null, t("chosen.help")));
    }

    const { passage, index, causes, edited } = mark;
    const isSentence = index !== undefined;
    const title = isSentence
      ? t("chosen.title", { n: index + 1, of: summary.sentences })
      : t(`skipped.${passage.kind}`);
    const words = causes.flatMap(({ word }) => word ?? []);
    const patterns = patternItems(mark, openCause, actions);
    const rewrites = (edited ? [] : (passage.rewrites ?? [])).map((rewrite) =>
      rewriteItem(passage, rewrite, () => onRewrite(mark, rewrite.text)),
    );
    const part = (key, content) => h("div", null, h("h3", null, t(key)), content);
    fill(heading, title, passage.level && [" ", levelChip(passage.level)]);
    fill(
      body,
      isSentence && scoreLine(passage, summary),
      edited && h("p.quiet.small", null, t("chosen.edited")),
      h("p.unseen", { lang: "de" }, passage.text),
      rewrites.length > 0 && part("rewrite.title", h("ul.rewrites", null, rewrites)),
      words.length > 0 &&
        part(
          actions.onKnown ? "chosen.words_to_learn" : "column.new_words",
          wordList(words, { ...actions, onCause: onOpen }),
        ),
      patterns.length > 0 && part("chosen.patterns", patterns),
      !causes.length && h("p.quiet", null, t(passage.barrier ? "chosen.hard_overall" : "sentence.no_reasons")),
    );
  }

  return { element, show };
}
