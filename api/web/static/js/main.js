// Starts the workbench and shows the view that the address's fragment names.

import { path } from "./api.js";
import { button, fill, h } from "./dom.js";
import { rememberBench, showMasthead } from "./masthead.js";
import { clearNotice, clearUndo, describe, notices, undoBar } from "./notices.js";
import { me, resume, takeTokenFromAddress } from "./session.js";
import { benchView } from "./views/bench.js";
import { classView } from "./views/class.js";
import { classesView } from "./views/classes.js";
import { courseView } from "./views/course.js";
import { coursesView } from "./views/courses.js";
import { historyView } from "./views/history.js";
import { importView } from "./views/import.js";
import { signInView } from "./views/sign-in.js";
import { textsView } from "./views/texts.js";
import { beginVisit, resumeVisit } from "./visits.js";
import { t } from "./wording.js";

// A view takes `{id, query, visit, signal}` and gives `{element, shown?}`. The signal ends it.
const ROUTES = [
  [/^\/texts$/, "texts", textsView],
  [/^\/texts\/(\w+)\/history$/, "texts", historyView],
  [/^\/texts\/(\w+)$/, "bench", benchView],
  [/^\/courses$/, "courses", coursesView],
  [/^\/courses\/([^/]+)$/, "courses", courseView],
  [/^\/classes$/, "classes", classesView],
  [/^\/classes\/([^/]+)$/, "classes", classView],
  [/^\/imports\/(\w+)$/, "courses", importView],
  [/^/, "bench", benchView],
];

const main = document.querySelector("main");
let leaving = new AbortController(),
  expired = false,
  // By a link or a launch, which has yet to lead to its course.
  arrived = false;

function troubleView(error) {
  const actions = [button(t("notice.retry"), start, { class: "primary" })];
  const card = h(
    "div.card.stack",
    null,
    h("h1", null, t("notice.trouble")),
    h("p", null, describe(error)),
    h("div.row", null, actions),
  );
  return { element: h("div.page.narrow", null, card) };
}

function present({ element, shown }, moveFocus) {
  fill(main, element);
  const heading = main.querySelector("h1");
  document.title = `${heading.textContent} · Lesbar`;
  heading.tabIndex = -1;
  if (moveFocus) heading.focus({ preventScroll: true });
  shown?.();
}

async function route(moveFocus) {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [address, query] = location.hash.slice(1).split("?");
  const [pattern, section, view] = ROUTES.find(([candidate]) => candidate.test(address));
  const id = pattern.exec(address)[1];
  const visit = beginVisit();
  clearNotice();
  clearUndo();
  showMasthead(section, () => route(false));
  if (!me) return present(signInView(expired), moveFocus);
  // The view that is being left takes no more typing, which nothing would keep.
  main.inert = true;
  const made = await Promise.resolve()
    .then(() => view({ id: id && decodeURIComponent(id), query: new URLSearchParams(query), visit, signal }))
    .catch((error) => (error.code === "signed_out" ? signInView(true) : troubleView(error)));
  if (signal.aborted) return;
  main.inert = false;
  present(made, moveFocus);
  resumeVisit(visit);
}

async function start() {
  leaving.abort();
  main.inert = expired = false;
  rememberBench("#/");
  arrived = takeTokenFromAddress() || arrived;
  try {
    await resume();
  } catch (error) {
    expired = error.code === "signed_out";
    if (!expired) return present(troubleView(error));
  }
  if (arrived && me?.course_id) history.replaceState(null, "", path`#/courses/${me.course_id}`);
  else if (arrived && me?.read_only) history.replaceState(null, "", "#/courses");
  arrived = false;
  route(false);
}

main.before(notices);
main.after(undoBar);
addEventListener("hashchange", () => ((arrived = takeTokenFromAddress()) ? start() : route(true)));
addEventListener("restart", start);
start();
