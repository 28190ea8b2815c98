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

/** A column has a `label` and `cell(row)`; one with a `name` sorts. The first column heads its row. */
export function table(columns, rows, order, onSort) {
  const align = (column) => column.numeric && "number";
  const headers = columns.map((column) => {
    const sorted = order && order.name === column.name && order;
    const sort = () => onSort({ name: column.name, descending: sorted ? !sorted.descending : Boolean(column.numeric) });
    return h(
      "th",
      { scope: "col", class: align(column), "aria-sort": sorted && (sorted.descending ? "descending" : "ascending") },
      onSort ? button(column.label, sort, { "data-focus": `sort-${column.name}` }) : column.label,
    );
  });
  const body = rows.map((row) =>
    h(
      "tr",
      null,
      columns.map((column, i) => h(i ? "td" : "th", { scope: !i && "row", class: align(column) }, column.cell(row))),
    ),
  );
  return h("table.listing", null, h("thead", null, h("tr", null, headers)), h("tbody", null, body));
}
