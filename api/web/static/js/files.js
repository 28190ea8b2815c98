// Files that come from the teacher or go to them.

import { Problem, send } from "./api.js";
import { h } from "./dom.js";
import { targetFields } from "./target.js";
import { language } from "./wording.js";

const DOWNLOAD_MS = 60_000;

/** Spares the teacher an upload that the service would refuse. `kind` comes from the page's config. */
export function requireSize(file, kind) {
  if (file.size > kind.max_bytes) throw new Problem("over_limit", { values: { megabytes: kind.max_bytes / 2 ** 20 } });
}

export function download(blob, filename) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** `subject` is `{job_id, title}` or `{course_id}`. */
export const fetchReport = (subject) =>
  send("POST", "web/report", { body: { ...subject, language, ...targetFields() } });

export async function print(report) {
  document.querySelector(".print-frame")?.remove();
  const frame = h("iframe.print-frame", { srcdoc: await report.text(), "aria-hidden": "true", tabindex: -1 });
  frame.addEventListener("load", () => frame.contentWindow.print());
  document.body.append(frame);
}
