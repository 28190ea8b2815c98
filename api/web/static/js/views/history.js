// A text's versions: the trend, and two of them side by side.

import { get, getAll, path } from "../api.js";
import { fill, h, scrolling } from "../dom.js";
import { comparisonTable } from "../figures/comparison.js";
import { scoreChip } from "../figures/scale.js";
import { trendChart } from "../figures/trend.js";
import { report } from "../notices.js";
import { table } from "../table.js";
import { target } from "../target.js";
import { date, t } from "../wording.js";
import { nameOf } from "./texts.js";

function versionTable(versions) {
  const columns = [
    { label: t("column.version"), cell: ({ version }) => t("history.version", { n: version }) },
    { label: t("column.saved"), cell: (version) => date(version.created_at, "short") },
    { label: t("column.level"), cell: ({ summary, state }) => summary?.level ?? (summary ? "–" : t(`job.${state}`)) },
    { label: t("column.mean"), numeric: true, cell: ({ summary }) => scoreChip(summary?.score?.mean) },
    { label: t("column.max"), numeric: true, cell: ({ summary }) => scoreChip(summary?.score?.max) },
  ];
  return scrolling(t("history.versions"), table(columns, versions));
}

async function comparer(address, numbers, signal) {
  if (numbers.length < 2) return h("p.empty", null, t("history.only_one"));
  const output = h("div.stack");
  const onchange = () => compare().catch((error) => report(error, { retry: onchange }));
  const chooser = (chosen) =>
    h(
      "select",
      { onchange },
      numbers.map((n) => h("option", { value: n, selected: n === chosen }, t("history.version", { n }))),
    );
  const [from, to] = [chooser(numbers[1]), chooser(numbers[0])];
  const unchanged = h("input", { type: "checkbox", onchange });
  let latest = 0;

  async function compare() {
    const own = ++latest;
    const comparison = await get(
      `${address}/comparison?from=${from.value}&to=${to.value}&target_level=${target}`,
      signal,
    );
    if (own === latest) fill(output, comparisonTable(comparison, unchanged.checked));
  }

  await compare();
  const label = (key, control) => h("label.row", null, t(key), control);
  const controls = h("div.row", null, label("history.from", from), label("history.to", to));
  return [h("div.row.spread", null, controls, h("label.row", null, unchanged, t("history.unchanged"))), output];
}

export async function historyView({ id, signal }) {
  const address = path`v1/documents/${id}`;
  const [text, versions, trend] = await Promise.all([
    get(address, signal),
    getAll(`${address}/versions`, signal),
    get(`${address}/trend`, signal),
  ]);
  const points = trend.items.filter((point) => point.score);
  const analysed = versions.filter(({ state }) => state === "succeeded").map(({ version }) => version);
  const element = h(
    "div.page",
    null,
    h(
      "div.row.spread",
      null,
      h("h1", null, `${t("history.title")}: ${nameOf(text)}`),
      h("a.button.primary", { href: path`#/texts/${id}` }, t("history.edit")),
    ),
    h(
      "div.halves",
      null,
      points.length > 0 && h("section.card.stack", null, h("h2", null, t("history.trend")), trendChart(points)),
      h("section.card.stack.versions", null, h("h2", null, t("history.versions")), versionTable(versions)),
    ),
    h("section.card.stack", null, h("h2", null, t("history.compare")), await comparer(address, analysed, signal)),
  );
  return { element };
}
