// Uploading a course backup, and following its analysis.

import { Problem, call, get, path, pause, submission } from "../api.js";
import { button, fileButton, fill, h } from "../dom.js";
import { requireSize } from "../files.js";
import { clearNotice, confirmed, describe, report } from "../notices.js";
import { me } from "../session.js";
import { target } from "../target.js";
import { config, percent, t } from "../wording.js";

const POLL_MS = 700;

// By batch, how to send its archive again to replace the course. The service keeps no archive.
const replacements = new Map();

async function sendArchive(file, courseId, replace, onProgress) {
  const body = submission({ file, course_id: courseId, target_level: target.level, replace });
  const batch = await call("POST", "v1/batches", { body, onProgress });
  replacements.set(batch.id, (onAgain) => sendArchive(file, courseId, true, onAgain));
  return batch;
}

/** The button, and the place where the upload shows its progress. A read-only sign-in has neither. */
export function uploader(courseId, signal) {
  if (me.read_only) return [];
  const progress = h("div.card.stack", { hidden: true });
  async function upload(file) {
    const bar = h("progress", { "aria-label": t("import.uploading", { name: file.name }) });
    const label = h("p");
    function onProgress(share) {
      bar.value = share;
      label.textContent = `${t("import.uploading", { name: file.name })} ${percent(share)}`;
    }
    clearNotice();
    try {
      requireSize(file, config.archive);
      fill(progress, label, bar);
      onProgress(0);
      progress.hidden = false;
      // It goes on when the teacher turns to another page.
      const batch = await sendArchive(file, courseId, false, onProgress);
      if (!signal.aborted) location.hash = path`#/imports/${batch.id}`;
    } catch (error) {
      progress.hidden = true;
      report(error, { about: file.name, retry: () => upload(file) });
    }
  }
  return [fileButton(t("import.upload"), config.archive.suffixes, upload, { class: "primary" }), progress];
}

export function importView({ id, signal }) {
  const address = path`v1/batches/${id}`;
  const bar = h("progress", { "aria-label": t("import.title") });
  const status = h("p", { role: "status" }, t("import.unpacking"));
  const cancel = button(t("notice.cancel"), () => call("POST", `${address}/cancel`).catch(report));
  const card = h(
    "div.card.stack",
    null,
    h("h1", null, t("import.title")),
    status,
    bar,
    h("p.quiet", null, t("import.goes_on")),
    !me.read_only && h("div", null, cancel),
  );

  function showEnd(message) {
    const back = h("a.button", { href: "#/courses" }, t("import.back"));
    fill(card, card.firstChild, h("p.bad", { role: "alert" }, message), h("div.row", null, back));
  }

  async function askToReplace(title, courseId) {
    const course = path`#/courses/${courseId}`;
    if (!(await confirmed(t("import.replace_question", { title }), t("import.replace"))))
      return location.replace(course);
    const batch = await replacements.get(id)((share) => (bar.value = share));
    if (!signal.aborted) location.replace(path`#/imports/${batch.id}`);
  }

  async function follow() {
    for (;;) {
      const { state, counts, total, error, title, course_id: courseId } = await get(`${address}?limit=1`, signal);
      if (error?.code === "other_course_archive" && replacements.has(id)) return askToReplace(title, courseId);
      if (state === "failed") return showEnd(describe(error));
      if (state === "cancelled") return showEnd(describe(new Problem("cancelled")));
      if (state === "finished" && !total) return showEnd(t("import.nothing"));
      if (state === "finished") return location.replace(courseId ? path`#/courses/${courseId}` : "#/texts");
      if (state === "running") {
        const done = total - counts.queued - counts.running;
        Object.assign(bar, { max: total, value: done });
        status.textContent = t("import.progress", { done, n: total });
      }
      await pause(POLL_MS);
    }
  }

  const shown = () => follow().catch((error) => report(error, { retry: shown }));
  return { element: h("div.page.narrow", null, card), shown };
}
