// One class: its level, and the words and grammar that it has had beyond it.

import { call, get, path } from "../api.js";
import { fillingCards } from "../class/filling.js";
import { createGrammarCard, createWordCard } from "../class/knowledge.js";
import { button, h } from "../dom.js";
import { attempt, confirmed, report } from "../notices.js";
import { classAddress, levelChoices } from "../target.js";
import { t } from "../wording.js";

export async function classView({ id: name, signal }) {
  const address = classAddress(name);
  let profile = await get(address, signal),
    queue = Promise.resolve(),
    waiting = 0;
  const { editable } = profile;
  const cards = [createWordCard, createGrammarCard].map((create) => create(editable ? change : null));
  const levels = levelChoices(t("column.level"), profile.level, (level) => change({ level }), !editable);

  function show() {
    levels.querySelector(`[value=${profile.level}]`).checked = true;
    for (const card of cards) card.show(profile);
  }

  /** Changes go one after the other, and show once all have arrived. Says whether this one did. */
  function change(body) {
    waiting++;
    queue = queue.then(async () => {
      const changed = await call("PATCH", address, { body }).catch((error) =>
        report(error, { retry: () => change(body) }),
      );
      profile = changed ?? profile;
      if (!--waiting) show();
      return Boolean(changed);
    });
    return queue;
  }

  function onFilled(filled) {
    const gained = {
      words: filled.word_count - profile.word_count,
      grammar: filled.grammar_count - profile.grammar_count,
    };
    profile = filled;
    show();
    return gained;
  }

  async function erase() {
    if (!(await confirmed(t("class.erase_question", { name }), t("texts.erase")))) return;
    await call("DELETE", address);
    location.replace("#/classes");
  }

  show();
  const element = h(
    "div.page",
    null,
    h(
      "div.row.spread",
      null,
      h("h1", null, name),
      h(
        "div.row",
        null,
        editable && button(t("class.erase"), attempt(erase), { class: "plain" }),
        h("a.button.primary", { href: path`#/texts?profile=${name}` }, t("class.rank")),
      ),
    ),
    h(
      "div.row.fields",
      null,
      levels,
      h("p.quiet.small", null, t(editable ? "class.level_help" : "class.not_editable")),
    ),
    editable && h("div.halves", null, fillingCards(address, onFilled)),
    cards.map((card) => card.element),
  );
  return { element };
}
