// One course: which of its texts are too hard, as a table and as a heatmap.

import { call, get, path, pause, send } from "../api.js";
import { button, fill, h, menu, outsideLink, scrolling } from "../dom.js";
import { draftKeys, dropDrafts } from "../drafts.js";
import { heatmap } from "../figures/heatmap.js";
import { importReport } from "../figures/import-report.js";
import { ramp } from "../figures/scale.js";
import { textColumns } from "../figures/text-columns.js";
import { targetName } from "../figures/verdict.js";
import { download, fetchReport, print } from "../files.js";
import { pageInLms } from "../lms.js";
import { rememberBench } from "../masthead.js";
import { attempt, confirmed, describe, entered } from "../notices.js";
import { me } from "../session.js";
import { sortedBy, table } from "../table.js";
import { adoptTarget, target, targetChooser, targetFields, targetQuery } from "../target.js";
import { knows, language, t } from "../wording.js";
import { courseName } from "./courses.js";
import { uploader } from "./import.js";
import { isWaiting, nameOf, textLink, titleCell } from "./texts.js";

const PAGE = 100;
const BUSY_POLL_MS = 1500;
const IDLE_POLL_MS = 15_000;
const AS_IN_COURSE = { name: "position", descending: false };
const HARDEST_FIRST = { name: "mean", descending: true };
const POSITION = { name: "position", value: (text) => text.position };

const isBusy = ({ importing, documents }) => importing || documents.some(isWaiting);

const typeName = ({ item_type: type }) => type && (knows(`item_type.${type}`) ? t(`item_type.${type}`) : type);

function columns(withSection) {
  const inLms = (text) =>
    outsideLink(t("course.in_lms"), pageInLms(text), { "aria-label": `${t("course.in_lms")}: ${nameOf(text)}` });
  const cell = (text) => titleCell(text, withSection && text.section, typeName(text), inLms(text));
  return [
    { name: "title", label: t("column.title"), value: nameOf, cell },
    ...textColumns("fits", "level", "barriers", "known", "new_words", "new_grammar", "mean"),
  ];
}

function failureCard(failures) {
  const items = failures.map((item) =>
    h("li", null, h("b", null, item.path || nameOf(item)), ": ", describe(item.error)),
  );
  const heading = h("h2", null, t("course.failures", { n: failures.length }));
  return failures.length > 0 && h("section.card.stack", null, heading, h("ul.failures", null, items));
}

/** Green only when every text that learners see has been checked and judged. */
function headline(course) {
  const documents = course.documents.filter((text) => text.visible);
  const judged = documents.filter((text) => text.state === "succeeded" && text.fits != null);
  const open = documents.filter((text) => text.state !== "succeeded").length;
  const unjudged = documents.filter(
    (text) => text.fits == null && text.level_reason && text.level_reason !== "no_prose",
  ).length;
  const n = judged.filter((text) => !text.fits).length;
  const caveat = [
    course.importing && t("course.importing"),
    open && t("course.unchecked", { n: open }),
    unjudged && t("course.unjudged", { n: unjudged }),
  ]
    .filter(Boolean)
    .join(" ");
  const line = (look, key, values) => [
    h(`p.verdict-line${look}`, null, t(key, { target: targetName(course), ...values })),
    caveat && h("p", null, caveat),
  ];
  if (!judged.length) return line("", "unit.texts", { n: documents.length });
  if (!n) return caveat ? line("", "course.none_so_far") : line(".good", "course.all_fit");
  return line(".bad", n === documents.length ? "course.all_too_hard" : "course.too_hard", { n, of: judged.length });
}

export async function courseView({ id, visit, signal }) {
  const address = path`v1/courses/${id}`;
  const heading = h("h1");
  const body = h("div.stack.course");
  const verdict = h("div", { role: "status" });
  const actions = h("div.row");
  let course, changes;

  const name = () => course.title || me.course || courseName(course);
  const hasSections = () => course.documents.some((text) => text.section);
  const order = () => visit.order ?? (hasSections() ? AS_IN_COURSE : HARDEST_FIRST);

  const summary = (query) =>
    get(`${address}/summary?${query}`, signal).catch((error) => {
      // A launch comes from a course that the service knows only once it has a text.
      if (error.status === 404 && id === me.course_id) return { id, documents: [] };
      throw error;
    });

  async function load() {
    const asked = target;
    const loaded = await summary(`scores=true&${targetQuery()}`);
    if (asked !== target) return load();
    if (JSON.stringify(loaded) === JSON.stringify(course)) return;
    const done = loaded.last_import && !loaded.importing;
    changes = done && importReport(await get(path`v1/batches/${loaded.last_import}/report`, signal));
    if (asked !== target) return load();
    course = loaded;
    show();
  }

  async function keepCurrent() {
    while (!signal.aborted) {
      await pause(isBusy(course) ? BUSY_POLL_MS : IDLE_POLL_MS);
      // The next turn tries again.
      if (!document.hidden) await load().catch(() => null);
    }
  }

  function change(fields) {
    Object.assign(visit, fields);
    show();
  }

  function listing(label, texts) {
    const isGrouped = order() === AS_IN_COURSE;
    const sectionOf = isGrouped ? (text) => text.section ?? t("course.no_section") : undefined;
    return scrolling(
      label,
      table(columns(!isGrouped), texts, order(), (order) => change({ order }), sectionOf),
    );
  }

  function show() {
    heading.textContent = name();
    actions.hidden = !course.documents.length;
    fill(verdict, headline(course));
    if (!course.documents.length) {
      return fill(body, h("p.card.empty", null, t("course.empty"), " ", upload && t("import.help")), changes);
    }
    const sorted = sortedBy([...columns(), POSITION], course.documents, order());
    const { true: visible = [], false: hidden = [] } = Object.groupBy(sorted, (text) => text.visible);
    const limit = visit.limit ?? PAGE;
    const texts = visible.slice(0, limit);
    const more = button(t("list.more"), () => change({ limit: limit + PAGE }), { "data-focus": "more" });
    const regroup = button(
      t("course.by_section"),
      () => (change({ order: AS_IN_COURSE }), heading.focus({ preventScroll: true })),
      { class: "plain" },
    );
    const hiddenTitle = t("course.hidden", { n: hidden.length });
    fill(
      body,
      failureCard(course.documents.filter((text) => text.error)),
      texts.length > 0 &&
        h(
          "section.card.stack",
          null,
          hasSections() && order() !== AS_IN_COURSE && h("div.regroup", null, regroup),
          listing(t("nav.texts"), texts),
          texts.length < visible.length && h("div", null, more),
        ),
      hidden.length > 0 &&
        h(
          "details.card.hidden-items",
          { open: visit.hiddenOpen, ontoggle: ({ target }) => (visit.hiddenOpen = target.open) },
          h("summary", { "data-focus": "hidden" }, h("h2", null, hiddenTitle)),
          h("p.quiet.small", null, t("course.hidden_help")),
          listing(hiddenTitle, hidden),
        ),
      texts.length > 0 &&
        h(
          "section.card.stack",
          null,
          h("div", null, h("h2", null, t("heatmap.title")), h("p.quiet.small", null, t("heatmap.help"))),
          heatmap(texts, textLink),
          h("p.legend", null, ramp()),
        ),
      changes,
    );
  }

  async function onTarget() {
    if (me.read_only || !course.documents.length) visit.target = targetFields();
    else await call("PATCH", address, { body: { profile: null, ...targetFields() } });
    await load();
  }

  async function rename() {
    const title = await entered(t("course.name"), name(), t("course.rename"));
    if (!title) return;
    await call("PATCH", address, { body: { title } });
    await load();
  }

  async function erase() {
    const question = t("course.erase_question", { title: name(), n: course.documents.length });
    if (!(await confirmed(question, t("texts.erase")))) return;
    await call("DELETE", address);
    for (const text of course.documents) dropDrafts(draftKeys(text.id));
    rememberBench("#/");
    if (me.course_id) await load();
    else location.replace("#/courses");
  }

  async function downloadSheet() {
    const sort = { position: "course", known: "known", new_words: "new_words", new_grammar: "new_grammar" }[
      order().name
    ];
    const query = new URLSearchParams({ ...targetFields(), language, sort: sort ?? "hardest" });
    download(await send("GET", `${address}/summary.csv?${query}`), `${name()}.csv`);
  }

  const reportFile = () => fetchReport({ course_id: id, title: name() });
  const item = (key, action) => button(t(key), attempt(action));
  const [upload, progress] = uploader(id, signal);
  await adoptTarget(signal, visit.target, await summary(""));
  await load();
  fill(
    actions,
    menu(t("export.menu"), [
      item("export.csv", downloadSheet),
      item("export.print", async () => print(await reportFile())),
      item("export.report", async () => download(await reportFile(), `${name()}.html`)),
    ]),
    !me.read_only &&
      menu(t("course.manage"), [item("course.rename", rename), me.may_erase && item("course.erase", erase)]),
  );
  const element = h(
    "div.page",
    null,
    h("div.row.spread", null, heading, h("div.row", null, actions, upload)),
    progress,
    h("div.row.spread", null, verdict, targetChooser(attempt(onTarget))),
    body,
  );
  return { element, shown: keepCurrent };
}
