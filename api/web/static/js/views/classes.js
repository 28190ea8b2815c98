// The classes, and where to add one.

import { call, getAll, path } from "../api.js";
import { fill, h, scrolling } from "../dom.js";
import { describe } from "../notices.js";
import { me } from "../session.js";
import { table } from "../table.js";
import { classAddress, levelChoices } from "../target.js";
import { config, number, t } from "../wording.js";

function newClassForm(signal) {
  let level = "A2";
  const name = h("input", {
    id: "class-name",
    required: true,
    maxlength: config.longest_class_name,
    autocomplete: "off",
  });
  const problem = h("p.bad", { role: "alert" });

  async function create(wanted) {
    if (/\/|^\.{0,2}$/.test(wanted)) return t("class.bad_name");
    // The request would empty a class of that name.
    if ((await getAll("v1/profiles", signal)).some((other) => other.name === wanted)) return t("class.name_taken");
    await call("PUT", classAddress(wanted), { body: { level }, signal });
    location.hash = path`#/classes/${wanted}`;
  }

  async function onsubmit(event) {
    event.preventDefault();
    fill(problem, await create(name.value.trim()).catch(describe));
  }

  return h(
    "form.card.stack",
    { onsubmit },
    h("h2", null, t("class.new")),
    h(
      "div.row.fields",
      null,
      h("label.row", null, h("span.quiet", null, t("class.name")), name),
      levelChoices(t("column.level"), level, (chosen) => (level = chosen)),
      h("button.primary", null, t("class.create")),
    ),
    h("p.quiet.small", null, t("class.level_help")),
    problem,
  );
}

export async function classesView({ signal }) {
  const classes = await getAll("v1/profiles", signal);
  const columns = [
    { label: t("class.one"), cell: ({ name }) => h("a", { href: path`#/classes/${name}` }, name) },
    { label: t("column.level"), cell: ({ level }) => level },
    { label: t("column.words"), numeric: true, cell: (each) => number(each.word_count, 0) },
    { label: t("class.grammar"), numeric: true, cell: (each) => number(each.grammar_count, 0) },
  ];
  const element = h(
    "div.page",
    null,
    h("div.stack", null, h("h1", null, t("nav.classes")), h("p.quiet", null, t("class.pitch"))),
    h(
      "div.card",
      null,
      classes.length ? scrolling(t("nav.classes"), table(columns, classes)) : h("p.empty", null, t("class.none")),
    ),
    !me.read_only && newClassForm(signal),
  );
  return { element };
}
