// Phrases and numbers in the teacher's language. The page carries them for both languages.

import { browserStore } from "./storage.js";

export const config = JSON.parse(document.getElementById("config").textContent);
export let language;

export function setLanguage(chosen) {
  language = Object.hasOwn(config.wording, chosen) ? chosen : "de";
  document.documentElement.lang = language;
}

setLanguage(browserStore.get("language") ?? new URLSearchParams(location.search).get("lang"));

function lookUp(key) {
  const [section, name] = key.split(".");
  return config.wording[language][section]?.[name];
}

export const knows = (key) => lookUp(key) !== undefined;

export function t(key, values = {}) {
  const found = lookUp(key);
  const phrase = Array.isArray(found) ? found[values.n === 1 ? 0 : 1] : found;
  return phrase.replace(/\{(\w+)\}/g, (_, name) =>
    typeof values[name] === "number" ? number(values[name], 0) : values[name],
  );
}

const formats = new Map();

export function number(value, digits = 1) {
  const key = language + digits;
  if (!formats.has(key)) {
    formats.set(key, new Intl.NumberFormat(language, { minimumFractionDigits: digits, maximumFractionDigits: digits }));
  }
  return formats.get(key).format(value).replace("-", "−");
}

export const percent = (share) => t("unit.percent", { value: number(100 * share, 0) });

export function date(moment, timeStyle) {
  return new Date(moment).toLocaleString(language === "en" ? "en-GB" : language, { dateStyle: "medium", timeStyle });
}
