// The saved texts: finding one, and ranking them for a level or a class.

import { call, get, getAll, path, pause } from "../api.js";
import { button, fill, h, scrolling } from "../dom.js";
import { draftKeys, dropDrafts } from "../drafts.js";
import { textColumns } from "../figures/text-columns.js";
import { rememberBench } from "../masthead.js";
import { attempt, confirmed, report } from "../notices.js";
import { me } from "../session.js";
import { sortRows, sortedBy, table } from "../table.js";
import { adoptTarget, targetChooser, targetFields, targetQuery } from "../target.js";
import { date, t } from "../wording.js";
import { courseName } from "./courses.js";

const PAGE = 50;
const LARGEST_PAGE = 500;
// The service lists by date. Any other order is made here, of at most this many texts.
const MOST_SORTED = 2000;
const TYPING_MS = 250;
const POLL_MS = 2000;
const BY_DATE = { name: "changed", descending: true };

export const nameOf = (text) => text.title || text.external_id || t("bench.untitled");

/** It opens the text for the target that the list is judged for. */
export function textLink(text) {
  return h("a", { href: `${path`#/texts/${text.id}`}?${targetQuery()}`, "data-focus": text.id }, nameOf(text));
}

/** A text's link, over a line of notes. */
export function titleCell(text, ...notes) {
  const all = [...notes, text.edited && t("state.not_in_lms")].filter(Boolean);
  const line = all.map((note, i) => [i > 0 && " · ", note]);
  return [textLink(text), all.length > 0 && h("div.notes.quiet.small", null, line)];
}

export const isWaiting = ({ state }) => state === "queued" || state === "running";

function withVerdict(text) {
  const { level, level_reason, fits, score } = text.summary ?? {};
  return { ...text, level, level_reason, fits, score };
}

function columns(erase) {
  const named = (label, text) => ({ class: "button plain", "aria-label": `${label}: ${nameOf(text)}` });
  const course = ({ course_id: id, course_title: title }) =>
    id && !me.course_id && h("a", { href: path`#/courses/${id}` }, courseName({ id, title }));
  return [
    {
      name: "title",
      label: t("column.title"),
      value: nameOf,
      cell: (text) =>
        titleCell(
          text,
          course(text),
          text.folder,
          !text.visible && t("texts.hidden"),
          draftKeys(text.id).length > 0 && t("texts.draft"),
        ),
    },
    ...textColumns("fits", "level", "known", "new_words", "new_grammar"),
    {
      name: "changed",
      label: t("column.changed"),
      numeric: true,
      value: (text) => Date.parse(text.updated_at),
      cell: (text) => date(text.updated_at),
    },
    {
      label: h("span.unseen", null, t("column.actions")),
      numeric: true,
      cell: (text) => [
        h("a", { href: path`#/texts/${text.id}/history`, ...named(t("history.title"), text) }, t("history.title")),
        me.may_erase && button(t("texts.erase"), () => erase(text).catch(report), named(t("texts.erase"), text)),
      ],
    },
  ];
}

export async function textsView({ query, visit, signal }) {
  const card = h("div.card.stack");
  const heading = h("h1", null, t("nav.texts"));
  const count = h("p.unseen", { role: "status" });
  const order = query.has("profile") ? { name: "known", descending: true } : BY_DATE;
  const view = (visit.view ??= { q: "", course: "", order, limit: PAGE, target: Object.fromEntries(query) });
  const [courses] = await Promise.all([
    me.course_id ? [] : getAll("v1/courses", signal),
    adoptTarget(signal, view.target),
  ]);
  let texts = [],
    hasMore = false,
    latest = 0;

  const isByDate = () => view.order.name === BY_DATE.name && view.order.descending;

  async function load() {
    const own = ++latest;
    const wanted = isByDate() ? view.limit : MOST_SORTED;
    const found = [];
    let cursor;
    do {
      const limit = Math.min(LARGEST_PAGE, wanted - found.length);
      const fields = { sort: "updated", limit, cursor, q: view.q.trim(), course_id: view.course, ...targetFields() };
      const given = Object.entries(fields).filter(([, value]) => value);
      const page = await get(`v1/documents?${new URLSearchParams(given)}`, signal);
      if (own !== latest) return;
      found.push(...page.items.map(withVerdict));
      cursor = page.next;
    } while (cursor && found.length < wanted);
    [texts, hasMore] = [found, Boolean(cursor)];
    show();
  }

  const reload = attempt(load);

  function change(fields) {
    Object.assign(view, fields);
    reload();
  }

  async function search({ target: input }) {
    const q = input.value;
    await pause(TYPING_MS);
    if (input.value === q) change({ q, limit: PAGE });
  }

  async function erase(text) {
    if (!(await confirmed(t("texts.erase_question", { title: nameOf(text) }), t("texts.erase")))) return;
    await call("DELETE", path`v1/documents/${text.id}`);
    dropDrafts(draftKeys(text.id));
    rememberBench("#/");
    texts = texts.filter((other) => other !== text);
    show();
    heading.focus();
  }

  function show() {
    count.textContent = t("unit.texts", { n: texts.length });
    if (!texts.length)
      return fill(card, h("p.empty", null, t(view.q || view.course ? "texts.no_match" : "texts.none")));
    const all = columns(erase);
    const shown = sortedBy(all, texts, view.order).slice(0, view.limit);
    const more = button(t("list.more"), () => change({ limit: view.limit + PAGE }), { "data-focus": "more" });
    fill(
      card,
      hasMore && !isByDate() && h("p.quiet.small", null, t("texts.sorted_part", { n: MOST_SORTED })),
      scrolling(
        t("nav.texts"),
        table(all, shown, view.order, (order) => change({ order })),
      ),
      (shown.length < texts.length || (hasMore && isByDate())) && h("div", null, more),
    );
  }

  async function keepCurrent() {
    while (!signal.aborted) {
      await pause(POLL_MS);
      // The next turn tries again.
      if (!document.hidden && texts.some(isWaiting)) await load().catch(() => null);
    }
  }

  await load();
  const label = t("texts.search");
  const filters = h(
    "div.row.filters",
    { role: "search" },
    h("input", {
      type: "search",
      value: view.q,
      maxlength: 200,
      placeholder: label,
      "aria-label": label,
      oninput: search,
    }),
    courses.length > 0 &&
      h(
        "select",
        { "aria-label": t("nav.course"), onchange: ({ target }) => change({ course: target.value, limit: PAGE }) },
        h("option", { value: "" }, t("texts.all_courses")),
        sortRows(courses, courseName).map((course) =>
          h("option", { value: course.id, selected: course.id === view.course }, courseName(course)),
        ),
      ),
  );
  const element = h(
    "div.page",
    null,
    h("div.row.spread", null, heading, !me.read_only && h("a.button.primary", { href: "#/" }, t("bench.new"))),
    h(
      "div.row.spread",
      null,
      filters,
      targetChooser(() => change({ target: targetFields() })),
    ),
    card,
    count,
  );
  return { element, shown: keepCurrent };
}
