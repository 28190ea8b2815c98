// Signing in with an API key. Inside a platform, only a new launch signs in.

import { fill, h } from "../dom.js";
import { backToOwnSignIn } from "../masthead.js";
import { describe } from "../notices.js";
import { hasOwnSignIn, launched, signIn } from "../session.js";
import { t } from "../wording.js";

export function signInView(expired) {
  const key = h("input", { id: "key", type: "password", required: true, autocomplete: "off" });
  const problem = h("p.bad", { role: "alert" });
  async function onsubmit(event) {
    event.preventDefault();
    try {
      await signIn(key.value.trim());
      dispatchEvent(new Event("restart"));
    } catch (error) {
      fill(problem, error.code === "signed_out" ? t("sign_in.wrong_key") : describe(error));
    }
  }
  const form = h(
    "form.stack",
    { onsubmit },
    h("p", null, t("sign_in.how")),
    h("label", { for: "key" }, h("b", null, t("sign_in.key"))),
    key,
    h("div.row", null, h("button.primary", null, t("sign_in.submit")), problem),
  );
  const card = h(
    "div.card.stack",
    null,
    h("h1", null, t("sign_in.title")),
    h("p.quiet", null, t("sign_in.pitch")),
    (expired || launched) && h("p.bad", null, t(launched ? "problem.launch_again" : "problem.signed_out")),
    hasOwnSignIn() && h("div", null, backToOwnSignIn("primary")),
    !launched && form,
  );
  return { element: h("div.page.narrow", null, card) };
}
