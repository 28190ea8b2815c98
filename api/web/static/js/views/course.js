// One course: which of its texts are too hard, as a table and as a heatmap.

import { get, path, pause, send } from "../api.js";
import { button, fill, h, scrolling } from "../dom.js";
import { heatmap } from "../figures/heatmap.js";
import { importReport } from "../figures/import-report.js";
import { ramp, scoreChip } from "../figures/scale.js";
import { download, fetchReport, print } from "../files.js";
import { describe, report } from "../notices.js";
import { me } from "../session.js";
import { sortRows, table } from "../table.js";
import { target, targetChooser } from "../target.js";
import { number, t } from "../wording.js";
import { courseName } from "./courses.js";
import { uploader } from "./import.js";
import { markedLink, nameOf, textLink } from "./texts.js";

const PAGE = 100;
const BUSY_POLL_MS = 1500;
const IDLE_POLL_MS = 15_000;

const isBusy = ({ importing, documents }) =>
  importing || documents.some(({ state }) => ["queued", "running"].includes(state));

function fitsCell({ fits, state }) {
  if (state !== "succeeded") return h("span.quiet", null, t(`job.${state}`));
  if (fits == null) return h("span.quiet", null, t("verdict.none"));
  return fits ? h("span.good", null, t("column.yes")) : h("b.bad", null, t("column.no"));
}

function columns() {
  const scoreColumn = (name) => ({
    name,
    numeric: true,
    value: (text) => text.score?.[name],
    cell: (text) => scoreChip(text.score?.[name]),
  });
  const countColumn = (name) => ({
    name,
    numeric: true,
    value: (text) => text[name],
    cell: (text) => (text[name] == null ? "–" : number(text[name], 0)),
  });
  return [
    { name: "title", value: nameOf, cell: markedLink },
    { name: "level", value: (text) => text.level, cell: (text) => text.level ?? "–" },
    { name: "fits", value: (text) => text.fits, cell: fitsCell },
    countColumn("barriers"),
    scoreColumn("mean"),
    scoreColumn("max"),
    countColumn("words"),
  ].map((column) => ({ ...column, label: t(`column.${column.name}`) }));
}

function failureCard(failures) {
  const items = failures.map((item) =>
    h("li", null, h("b", null, item.path || nameOf(item)), ": ", describe(item.error)),
  );
  const heading = h("h2", null, t("course.failures", { n: failures.length }));
  return failures.length > 0 && h("section.card.stack", null, heading, h("ul.failures", null, items));
}

/** Green only when every text has been checked. */
function headline({ documents, importing }) {
  const judged = documents.filter((text) => text.state === "succeeded" && text.fits != null);
  const open = documents.filter((text) => text.state !== "succeeded").length;
  const n = judged.filter((text) => !text.fits).length;
  const caveat = [importing && t("course.importing"), open && t("course.unchecked", { n: open })]
    .filter(Boolean)
    .join(" ");
  const line = (look, key, values) => [
    h(`p.verdict-line${look}`, null, t(key, { target, ...values })),
    caveat && h("p", null, caveat),
  ];
  if (!judged.length) return line("", "unit.texts", { n: documents.length });
  if (!n) return caveat ? line("", "course.none_so_far") : line(".good", "course.all_fit");
  return line(".bad", n === documents.length ? "course.all_too_hard" : "course.too_hard", { n, of: judged.length });
}

export async function courseView({ id, signal }) {
  const address = path`v1/courses/${id}/summary`;
  const body = h("div.stack.course");
  const verdict = h("div", { role: "status" });
  const exports = h("div.row");
  let course,
    changes,
    order = { name: "mean", descending: true },
    limit = PAGE;

  async function load() {
    const asked = target;
    const loaded = await get(`${address}?scores=true&target_level=${asked}`, signal).catch((error) => {
      // A launch comes from a course that the service knows only once it has a text.
      if (error.status === 404 && id === me.course_id) return { id, documents: [] };
      throw error;
    });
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

  function show() {
    const all = columns();
    const sorted = sortRows(course.documents, all.find(({ name }) => name === order.name).value, order.descending);
    const texts = sorted.slice(0, limit);
    const change = (how) => (value) => (how(value), show());
    const more =
      texts.length < sorted.length &&
      button(
        t("list.more"),
        change(() => (limit += PAGE)),
        { "data-focus": "more" },
      );
    const failures = failureCard(course.documents.filter((text) => text.error));
    exports.hidden = !texts.length;
    fill(verdict, headline(course));
    if (!texts.length) return fill(body, h("p.card.empty", null, t("course.empty"), " ", t("import.help")), changes);
    fill(
      body,
      failures,
      h(
        "section.card.stack",
        null,
        scrolling(
          t("nav.texts"),
          table(
            all,
            texts,
            order,
            change((chosen) => (order = chosen)),
          ),
        ),
        h("div", { hidden: !more }, more),
      ),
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

  await load();
  const name = me.course || courseName(course);
  const attempt = (action) =>
    function retry() {
      action().catch((error) => report(error, { retry }));
    };
  const reportFile = () => fetchReport({ course_id: id, title: name });
  exports.append(
    button(
      t("export.csv"),
      attempt(async () => download(await send("GET", `${address}.csv?target_level=${target}`), `${name}.csv`)),
    ),
    button(
      t("export.print"),
      attempt(async () => print(await reportFile())),
    ),
    button(
      t("export.report"),
      attempt(async () => download(await reportFile(), `${name}.html`)),
    ),
  );
  const [upload, progress] = uploader(id, signal);
  const element = h(
    "div.page",
    null,
    h("div.row.spread", null, h("h1", null, name), h("div.row", null, exports, upload)),
    progress,
    h("div.row.spread", null, verdict, targetChooser(attempt(load))),
    body,
  );
  return { element, shown: keepCurrent };
}
