// The bar at the top: where to go, the language, and signing out.

import { path } from "./api.js";
import { button, fill, h } from "./dom.js";
import { draftKeys, dropDrafts } from "./drafts.js";
import { confirmed, report } from "./notices.js";
import { forgetLink, launched, me, signOut } from "./session.js";
import { browserStore } from "./storage.js";
import { language, setLanguage, t } from "./wording.js";

const masthead = document.querySelector(".masthead");
const brand = masthead.firstElementChild;
let lastBench = "#/";

/** "Workbench" leads back to the text that was last open. */
export function rememberBench(address) {
  lastBench = address;
  masthead.querySelector("nav a")?.setAttribute("href", address);
}

function restart() {
  history.replaceState(null, "", "#/");
  dispatchEvent(new Event("restart"));
}

async function leave() {
  const drafts = draftKeys();
  if (drafts.length && !(await confirmed(t("account.drafts_go", { n: drafts.length }), t("account.sign_out")))) return;
  await signOut();
  dropDrafts(drafts);
  restart();
}

/** Leaves a colleague's link, which stays good for them. */
export const backToOwnSignIn = (look) => button(t("account.back"), () => (forgetLink(), restart()), { class: look });

export function showMasthead(section, onLanguage) {
  const link = (name, href, label = name) =>
    h("a", { href, "aria-current": name === section && "page" }, t(`nav.${label}`));
  const other = language === "de" ? "en" : "de";
  function switchLanguage() {
    browserStore.set("language", other);
    setLanguage(other);
    onLanguage();
  }
  fill(
    masthead,
    brand,
    me &&
      h(
        "nav",
        null,
        link("bench", lastBench),
        link("texts", "#/texts"),
        me.course_id ? link("courses", path`#/courses/${me.course_id}`, "course") : link("courses", "#/courses"),
        link("classes", "#/classes"),
      ),
    h(
      "div.account",
      null,
      me && h("span.quiet.small", null, me.course || me.tenant),
      me?.read_only && h("span.level-chip", null, t("account.read_only")),
      button(t("account.other_language"), switchLanguage, { class: "plain", lang: other, "data-focus": "language" }),
      me?.guest && backToOwnSignIn("plain"),
      me && !me.guest && !launched && button(t("account.sign_out"), () => leave().catch(report), { class: "plain" }),
    ),
  );
}
