// Telling the teacher what went wrong, and asking before something is lost.

import { Problem } from "./api.js";
import { button, fill, h } from "./dom.js";
import { draftsAreSafe } from "./drafts.js";
import { launched } from "./session.js";
import { knows, language, t } from "./wording.js";

export const notices = h("div.notices", { role: "alert" });

export const clearNotice = () => fill(notices);

/** The service's English names the cause exactly, so it is shown wherever we have no German for it. */
export function describe({ code, detail, message, values }) {
  const key = [`problem.${code}`, `service.${code}`].find(knows);
  if (key) return t(key, values);
  const original = detail ?? message;
  return language === "en" ? original : [t("problem.other"), " ", h("span", { lang: "en" }, original)];
}

/** `about` says what failed, such as a file's name. `retry` is offered when waiting may help. */
export function report(error, { about, retry, keepsDraft } = {}) {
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
}

export const confirmed = async (question, answer) => (await chosen(question, { yes: answer })) === "yes";

/** `answers` has each answer's label by its name. Gives that name, or "" for Cancel. */
export function chosen(question, answers) {
  return new Promise((resolve) => {
    const dialog = h(
      "dialog.card",
      { "aria-labelledby": "question", onclose: () => (dialog.remove(), resolve(dialog.returnValue)) },
      h(
        "div.stack",
        null,
        h("p", { id: "question" }, question),
        h(
          "div.row",
          null,
          Object.entries(answers).map(([name, label], i) =>
            button(label, () => dialog.close(name), { class: !i && "primary" }),
          ),
          button(t("notice.cancel"), () => dialog.close(), { autofocus: true }),
        ),
      ),
    );
    document.body.append(dialog);
    dialog.showModal();
  });
}
