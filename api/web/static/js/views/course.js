// One course: which of its texts are too hard, as a table and as a heatmap.

import { get, getAll, path, send } from "../api.js";
import { button, fill, h, scrolling } from "../dom.js";
import { heatmap } from "../figures/heatmap.js";
import { ramp, scoreChip } from "../figures/scale.js";
import { download, fetchReport, print } from "../files.js";
import { describe, report } from "../notices.js";
import { me } from "../session.js";
import { sortRows, table } from "../table.js";
import { target, targetChooser } from "../target.js";
import { number, t } from "../wording.js";
import { courseName } from "./courses.js";
import { uploader } from "./import.js";
import { nameOf, textLink } from "./texts.js";

const PAGE = 100;

function fitsCell({ fits, state }) {
  if (state !== "succeeded") return h("span.quiet", null, t(`job.${state}`));
  if (fits == null) return h("span.quiet", null, t("verdict.no_prose"));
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
    { name: "title", value: nameOf, cell: textLink },
    { name: "level", value: (text) => text.level, cell: (text) => text.level ?? "–" },
    { name: "fits", value: (text) => text.fits, cell: fitsCell },
    countColumn("barriers"),
    scoreColumn("mean"),
    scoreColumn("max"),
    countColumn("words"),
  ].map((column) => ({ ...column, label: t(`column.${column.name}`) }));
}

function failureCard(failures) {
  const items = failures.map((item) => h("li", null, h("b", null, nameOf(item)), ": ", describe(item.error)));
  const heading = h("h2", null, t("course.failures", { n: failures.length }));
  return failures.length > 0 && h("section.card.stack", null, heading, h("ul.failures", null, items));
}

function headline({ documents }) {
  const judged = documents.filter((text) => text.fits != null);
  const n = judged.filter((text) => !text.fits).length;
  if (!judged.length) return h("p.verdict-line", null, t("unit.texts", { n: documents.length }));
  if (!n) return h("p.verdict-line.good", null, t("course.all_fit", { target }));
  const phrase = n === judged.length ? "course.all_too_hard" : "course.too_hard";
  return h("p.verdict-line.bad", null, t(phrase, { n, of: judged.length, target }));
}

export async function courseView({ id, query, signal }) {
  const address = path`v1/courses/${id}/summary`;
  const body = h("div.stack.course");
  const verdict = h("div", { role: "status" });
  const imported = query.has("import") ? await getAll(path`v1/batches/${query.get("import")}`, signal) : [];
  const rejected = imported.filter((item) => item.outcome === "rejected");
  let course,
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
    course = loaded;
    show();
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
    const failures = failureCard([...rejected, ...course.documents.filter((text) => text.error)]);
    fill(verdict, headline(course));
    if (!texts.length) return fill(body, h("p.card.empty", null, t("course.empty"), " ", t("import.help")), failures);
    fill(
      body,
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
      failures,
    );
  }

  await load();
  const name = me.course || courseName(course);
  const attempt = (action) =>
    function retry() {
      action().catch((error) => report(error, { retry }));
    };
  const reportFile = () => fetchReport({ course_id: id, title: name });
  const exports = course.documents.length > 0 && [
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
  ];
  const [upload, progress] = uploader(id, signal);
  const element = h(
    "div.page",
    null,
    h("div.row.spread", null, h("h1", null, name), h("div.row", null, exports, upload)),
    progress,
    h("div.row.spread", null, verdict, targetChooser(attempt(load))),
    body,
  );
  return { element };
}
