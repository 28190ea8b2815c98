// A text's versions: the trend, and two of them side by side.

import { get, getAll, path, pause } from "../api.js";
import { targetOf } from "../bench/saved.js";
import { fill, h, scrolling } from "../dom.js";
import { comparisonTable } from "../figures/comparison.js";
import { scoreChip } from "../figures/scale.js";
import { levelCell } from "../figures/text-columns.js";
import { trendChart } from "../figures/trend.js";
import { report } from "../notices.js";
import { me } from "../session.js";
import { table } from "../table.js";
import { adoptTarget, targetQuery } from "../target.js";
import { date, t } from "../wording.js";
import { isWaiting, nameOf } from "./texts.js";

const POLL_MS = 700;

function versionLink({ document_id: id, version }) {
  const href = path`#/texts/${id}?version=${version}`;
  return h("a", { href, "data-focus": `version-${version}` }, t("history.version", { n: version }));
}

function versionTable(versions) {
  const columns = [
    { label: t("column.version"), cell: versionLink },
    { label: t("column.saved"), cell: (version) => date(version.created_at, "short") },
    { label: t("column.level"), cell: ({ summary, state }) => (summary ? levelCell(summary) : t(`job.${state}`)) },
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
    const comparison = await get(`${address}/comparison?from=${from.value}&to=${to.value}&${targetQuery()}`, signal);
    if (own === latest) fill(output, comparisonTable(comparison, unchanged.checked));
  }

  await compare();
  const label = (key, control) => h("label.row", null, t(key), control);
  const controls = h("div.row", null, label("history.from", from), label("history.to", to));
  return [h("div.row.spread", null, controls, h("label.row", null, unchanged, t("history.unchanged"))), output];
}

export async function historyView({ id, signal }) {
  const address = path`v1/documents/${id}`;
  const text = await get(address, signal);
  await adoptTarget(signal, targetOf(text));
  const overview = h("div.halves");
  const comparison = h("section.card.stack");
  let versions = [];

  async function load() {
    const found = await getAll(`${address}/versions`, signal);
    if (JSON.stringify(found) === JSON.stringify(versions)) return;
    const points = (await get(`${address}/trend`, signal)).items.filter((point) => point.score);
    const analysed = found.filter(({ state }) => state === "succeeded").map(({ version }) => version);
    const compared = found.some(isWaiting)
      ? h("p.empty", null, t("history.waiting", { n: found.find(isWaiting).version }))
      : await comparer(address, analysed, signal);
    versions = found;
    fill(
      overview,
      points.length > 0 && h("section.card.stack", null, h("h2", null, t("history.trend")), trendChart(points)),
      h("section.card.stack.versions", null, h("h2", null, t("history.versions")), versionTable(versions)),
    );
    fill(comparison, h("h2", null, t("history.compare")), compared);
  }

  async function followChecks() {
    while (!signal.aborted && versions.some(isWaiting)) {
      await pause(POLL_MS);
      await load();
    }
  }

  const shown = () => followChecks().catch((error) => report(error, { retry: shown, resumes: true }));

  await load();
  const top = h(
    "div.row.spread",
    null,
    h("h1", null, `${t("history.title")}: ${nameOf(text)}`),
    h("a.button.primary", { href: path`#/texts/${id}` }, t(me.read_only ? "history.open" : "history.edit")),
  );
  return { element: h("div.page", null, top, overview, comparison), shown };
}
