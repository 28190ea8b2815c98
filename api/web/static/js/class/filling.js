// Adding to a class from the chapters that it has read, and from word lists.

import { call, finished, submission } from "../api.js";
import { button, fileButton, fill, h } from "../dom.js";
import { requireSize } from "../files.js";
import { clearNotice, report } from "../notices.js";
import { config, t } from "../wording.js";

const LISTED_LINES = 100;

function linesReport(key, lines, note) {
  const items = lines
    .slice(0, LISTED_LINES)
    .map((line) => h("li", { value: line.line }, h("span", { lang: "de" }, line.text), " ", note(line)));
  const summary = h("summary", null, t(key, { n: lines.length }));
  return (
    lines.length > 0 &&
    h(
      "details.lines.small",
      null,
      summary,
      h("ol", null, items, lines.length > LISTED_LINES && h("li.rest", null, "…")),
    )
  );
}

/** A card that takes pasted text or a file. `add({text} or {file})` gives what to report. */
function intake(name, kind, add) {
  const label = t(`${name}.title`);
  const area = h("textarea", {
    rows: 5,
    lang: "de",
    spellcheck: "false",
    "aria-label": label,
    placeholder: t(`${name}.example`),
  });
  const outcome = h("div", { role: "status" });
  let busy = false;

  async function send(content) {
    if (busy) return;
    busy = true;
    clearNotice();
    fill(outcome, h("p.quiet", null, t("class.reading")));
    try {
      if (content.file) requireSize(content.file, kind);
      fill(outcome, await add(content));
      if (area.value === content.text) area.value = "";
    } catch (error) {
      fill(outcome);
      report(error, { about: content.file?.name, retry: () => send(content) });
    } finally {
      busy = false;
    }
  }

  return h(
    "section.card.stack",
    { "aria-label": label },
    h("h2", null, label),
    h("p.quiet.small", null, t(`${name}.help`)),
    area,
    h(
      "div.row",
      null,
      button(t(`${name}.add`), () => (area.value.trim() ? send({ text: area.value }) : area.focus())),
      fileButton(t("bench.open"), kind.suffixes, (file) => send({ file }), { class: "plain" }),
    ),
    outcome,
  );
}

/** `onProfile` takes the class as it now is, and gives how many words and patterns it has gained. */
export function fillingCards(address, onProfile) {
  async function addChapter(content) {
    const body = submission({ ...content, draft: true, priority: "interactive" });
    const job = await call("POST", "v1/jobs", { body });
    // It goes on when the teacher turns to another page.
    await finished(job.id);
    const { words, grammar } = onProfile(await call("POST", `${address}/chapters`, { body: { job_id: job.id } }));
    return h("p.good", null, t("class.words_added", { n: words }), " ", t("class.grammar_added", { n: grammar }));
  }

  async function addWordList(content) {
    const answer = await call("POST", `${address}/word-list`, { body: submission(content) });
    const { words } = onProfile(answer.profile);
    return [
      h("p.good", null, t("class.words_added", { n: words })),
      linesReport("word_list.taken", answer.taken, (line) => h("b", { lang: "de" }, `→ ${line.words.join(", ")}`)),
      linesReport("word_list.left_out", answer.left_out, (line) =>
        h("span.quiet", null, `(${t(`left_out.${line.reason}`)})`),
      ),
    ];
  }

  return [intake("chapter", config.document, addChapter), intake("word_list", config.word_list, addWordList)];
}
