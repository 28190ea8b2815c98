// The tenant's courses, and where to add one.

import { getAll, path } from "../api.js";
import { h } from "../dom.js";
import { sortRows, table } from "../table.js";
import { t } from "../wording.js";
import { uploader } from "./import.js";

export const courseName = ({ id, title }) => title || t("course.unnamed", { id });

export async function coursesView({ signal }) {
  const courses = sortRows(await getAll("v1/courses", signal), courseName);
  const [upload, progress] = uploader(null, signal);
  const columns = [
    { label: t("nav.course"), cell: (course) => h("a", { href: path`#/courses/${course.id}` }, courseName(course)) },
    { label: t("course.id"), numeric: true, cell: ({ id }) => h("span.quiet.wraps", null, id) },
  ];
  const element = h(
    "div.page",
    null,
    h("div.row.spread", null, h("h1", null, t("nav.courses")), upload),
    progress,
    h("div.card", null, courses.length ? table(columns, courses) : h("p.empty", null, t("course.none"))),
    h("p.quiet.small", null, t("import.help")),
  );
  return { element };
}
