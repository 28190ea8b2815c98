// A table that sorts by any of its columns.

import { button, h } from "./dom.js";
import { language } from "./wording.js";

/** Rows without a value come last in both directions. */
export function sortRows(rows, value, descending) {
  const { compare } = new Intl.Collator(language, { numeric: true });
  return rows.toSorted((first, second) => {
    const [a, b] = [value(first), value(second)];
    if (a == null || b == null) return (a == null) - (b == null);
    return (typeof a === "string" ? compare(a, b) : a - b) * (descending ? -1 : 1);
  });
}

export function sortedBy(columns, rows, { name, descending }) {
  return sortRows(rows, columns.find((column) => column.name === name).value, descending);
}

/**
 * A column has a `label` and `cell(row)`; one with a `name` sorts. The first column heads its row.
 * `groupOf(row)` gives a heading to each run of rows for which it is the same.
 */
export function table(columns, rows, order, onSort, groupOf) {
  const align = (column) => column.numeric && "number";
  const headers = columns.map((column) => {
    const sorted = order && order.name === column.name && order;
    const sort = () =>
      onSort({
        name: column.name,
        descending: sorted ? !sorted.descending : Boolean(column.numeric && !column.ascends),
      });
    return h(
      "th",
      { scope: "col", class: align(column), "aria-sort": sorted && (sorted.descending ? "descending" : "ascending") },
      onSort && column.name ? button(column.label, sort, { "data-focus": `sort-${column.name}` }) : column.label,
    );
  });
  const groups = [];
  for (const row of rows) {
    const name = groupOf?.(row);
    if (!groups.length || groups.at(-1).name !== name) groups.push({ name, lines: [] });
    const cells = columns.map((column, i) =>
      h(i ? "td" : "th", { scope: !i && "row", class: align(column) }, column.cell(row)),
    );
    groups.at(-1).lines.push(h("tr", null, cells));
  }
  const bodies = groups.map(({ name, lines }) =>
    h("tbody", null, name && h("tr.group", null, h("th", { scope: "rowgroup", colspan: columns.length }, name)), lines),
  );
  return h("table.listing", null, h("thead", null, h("tr", null, headers)), bodies);
}
