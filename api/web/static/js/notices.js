// Telling the teacher what went wrong, and asking before something is lost.

import { Problem, get, pause } from "./api.js";
import { button, fill, h } from "./dom.js";
import { draftsAreSafe } from "./drafts.js";
import { launched } from "./session.js";
import { knows, language, t } from "./wording.js";

export const notices = h("div.notices", { role: "alert" });

export const undoBar = h("div.undo-bar", { role: "status" });

const PROBE_MS = 3000;
const UNDO_MS = 12_000;

// The notice that is shown, if it tells of an outage.
let outage = null,
  undoTimer;

export function clearNotice() {
  outage = null;
  fill(notices);
}

export const clearOutage = () => outage && clearNotice();

async function clearWhenOver(notice, then) {
  outage = notice;
  const answers = () =>
    get("v1/me").then(
      () => true,
      (error) => error.code === "signed_out",
    );
  do await pause(PROBE_MS);
  while (outage === notice && !(await answers()));
  if (outage !== notice) return;
  clearNotice();
  then?.();
}

export function clearUndo() {
  clearTimeout(undoTimer);
  if (undoBar.firstChild) fill(undoBar);
}

/** Says what one click has just done, and offers to take it back. */
export function offerUndo(message, undo) {
  clearUndo();
  fill(
    undoBar,
    h(
      "p",
      null,
      message,
      " ",
      button(t("notice.undo"), () => (clearUndo(), undo())),
    ),
  );
  undoTimer = setTimeout(() => undoBar.matches(":focus-within, :hover") || clearUndo(), UNDO_MS);
}

/** The service's English names the cause exactly, so it is shown wherever we have no German for it. */
export function describe({ code, detail, message, values }) {
  const key = [`problem.${code}`, `service.${code}`].find(knows);
  if (key) return t(key, values);
  const original = detail ?? message;
  return language === "en" ? original : [t("problem.other"), " ", h("span", { lang: "en" }, original)];
}

/**
 * `about` says what failed, such as a file's name. `retry` is offered when waiting may help, and with `resumes`
 * runs by itself once an outage is over.
 */
export function report(error, { about, retry, resumes, keepsDraft } = {}) {
  if (error.name === "AbortError") return;
  if (!(error instanceof Problem)) reportError(error);
  const signedOut = error.code === "signed_out";
  const passing = error.code === "unreachable" || error.status === 429 || error.status >= 500;
  const act = (label, action) => button(t(label), () => (clearNotice(), action()));
  const text = [
    about && !signedOut && [h("b", null, about), ": "],
    describe(signedOut && launched ? { code: "launch_again" } : error),
    keepsDraft && ` ${t(draftsAreSafe() ? "notice.draft_kept" : "notice.copy_draft")}`,
  ];
  clearNotice();
  fill(
    notices,
    h(
      "div.notice",
      null,
      h("p", null, text),
      signedOut && !launched && act("notice.sign_in", () => dispatchEvent(new Event("restart"))),
      passing && retry && act("notice.retry", retry),
      button(t("notice.close"), clearNotice, { class: "plain" }),
    ),
  );
  // A file that did not arrive stays named until the teacher has seen it.
  const isOutage = ["unreachable", "database_unavailable"].includes(error.code) && !about;
  if (isOutage) clearWhenOver(notices.firstChild, resumes ? retry : null);
}

/** A handler that runs `action`, and reports a failure with an offer to try again. */
export function attempt(action) {
  return function retry() {
    action().catch((error) => report(error, { retry }));
  };
}

export const confirmed = async (question, answer) => (await chosen(question, { yes: answer })) === "yes";

/** Asks for one line of text. Gives null for Cancel. */
export async function entered(label, value, answer) {
  const input = h("input", { value, maxlength: 200, autofocus: true, "aria-labelledby": "question" });
  return (await chosen(label, { yes: answer }, input)) ? input.value.trim() : null;
}

/** `answers` has each answer's label by its name. Gives that name, or "" for Cancel. */
export function chosen(question, answers, fields) {
  return new Promise((resolve) => {
    const buttons = Object.entries(answers).map(([value, label], i) =>
      h("button", { value, class: !i && "primary" }, label),
    );
    function onsubmit(event) {
      event.preventDefault();
      dialog.close(event.submitter.value);
    }
    const cancel = button(t("notice.cancel"), () => dialog.close(), { autofocus: !fields });
    const dialog = h(
      "dialog.card",
      { "aria-labelledby": "question", onclose: () => (dialog.remove(), resolve(dialog.returnValue)) },
      h("form.stack", { onsubmit }, h("p", { id: "question" }, question), fields, h("div.row", null, buttons, cancel)),
    );
    document.body.append(dialog);
    dialog.showModal();
  });
}
