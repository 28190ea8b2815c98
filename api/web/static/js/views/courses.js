// The tenant's courses, those with the most texts over their target first, and where to add one.

import { getAll, path } from "../api.js";
import { fill, h, scrolling } from "../dom.js";
import { targetName } from "../figures/verdict.js";
import { me } from "../session.js";
import { sortRows, sortedBy, table } from "../table.js";
import { adoptTarget } from "../target.js";
import { number, t } from "../wording.js";
import { uploader } from "./import.js";

export const courseName = ({ id, title }) => title || t("course.unnamed", { id });

function tooHardCell(course) {
  if (course.too_hard) return h("b.bad", null, number(course.too_hard, 0));
  return targetName(course) ? number(0, 0) : "–";
}

export async function coursesView({ visit, signal }) {
  const [found] = await Promise.all([getAll("v1/courses", signal), adoptTarget(signal)]);
  const courses = sortRows(found, courseName);
  const [upload, progress] = uploader(null, signal);
  const link = (course) => h("a", { href: path`#/courses/${course.id}` }, courseName(course));
  const columns = [
    { name: "title", label: t("nav.course"), value: courseName, cell: link },
    { name: "too_hard", label: t("column.too_hard"), numeric: true, value: (each) => each.too_hard, cell: tooHardCell },
    { name: "target", label: t("column.target"), value: targetName, cell: (course) => targetName(course) ?? "–" },
    { label: t("course.id"), numeric: true, cell: ({ id }) => h("span.quiet.wraps", null, id) },
  ];
  const card = h("div.card");

  function show(order) {
    visit.order = order;
    if (!courses.length) return fill(card, h("p.empty", null, t(me.read_only ? "course.none_to_read" : "course.none")));
    fill(card, scrolling(t("nav.courses"), table(columns, sortedBy(columns, courses, order), order, show)));
  }

  show(visit.order ?? { name: "too_hard", descending: true });
  const element = h(
    "div.page",
    null,
    h("div.row.spread", null, h("h1", null, t("nav.courses")), upload),
    progress,
    card,
    upload && h("p.quiet.small", null, t("import.help")),
  );
  return { element };
}
