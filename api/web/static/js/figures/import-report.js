// What a course's last archive added, changed and removed, and what Lesbar did not read.
import { path } from "../api.js";
import { h } from "../dom.js";
import { describe } from "../notices.js";
import { t } from "../wording.js";

function entry({ document_id: id, title, path: place, error }) {
  const name = id ? h("a", { href: path`#/texts/${id}/history` }, title || place) : h("b", null, place);
  return h("li", null, name, error && [": ", describe(error)]);
}

export function importReport(report) {
  const lists = ["added", "changed", "removed", "failed", "not_read"]
    .filter((name) => report[name].length)
    .map((name) =>
      h(
        "details",
        null,
        h("summary", null, t(`changes.${name}`, { n: report[name].length })),
        h("ul", null, report[name].map(entry)),
      ),
    );
  return h(
    "section.card.stack.changes",
    null,
    h("h2", null, t("changes.title")),
    h("div", null, lists, h("p.quiet", null, t("changes.unchanged", { n: report.unchanged }))),
  );
}
