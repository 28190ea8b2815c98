// A text's verdict in words.

import { config, knows, language, percent, t } from "../wording.js";

const NAMED_PATTERNS = 2;

/** What a summary was judged for: a class, or else a level. */
export const targetName = ({ profile, target_level: level }) => profile ?? level;

/** Why a text has no level. */
export const levelReason = (reason) =>
  reason === "no_prose" ? t("verdict.no_prose_why") : knows(`level.${reason}`) ? t(`level.${reason}`) : "";

/** A headline and a sentence. */
export function verdictLines(summary) {
  const { fits, barriers, level, level_reason: reason } = summary;
  const target = targetName(summary);
  if (fits === null) return [t(reason === "no_prose" ? "verdict.no_prose" : "verdict.none"), levelReason(reason)];
  const headline = t(!fits ? "verdict.too_hard" : barriers.length ? "verdict.fits_overall" : "verdict.fits", {
    target,
  });
  if (barriers.length) return [headline, t("verdict.barriers", { target, n: barriers.length })];
  return [headline, t(fits ? "verdict.no_barriers" : level ? "verdict.in_sum" : "verdict.fragments", { target })];
}

export const patternTitle = (code) => config.patterns[code]?.[language].title ?? code;

const rankOf = (code) => config.levels.indexOf(config.patterns[code]?.level);

/** The hardest by name, as in "Passive, Genitive +3". */
export function patternTitles(codes) {
  const rest = codes.length - NAMED_PATTERNS;
  return (
    codes
      .toSorted((a, b) => rankOf(b) - rankOf(a))
      .slice(0, NAMED_PATTERNS)
      .map(patternTitle)
      .join(", ") + (rest > 0 ? ` +${rest}` : "")
  );
}

/** The share of running words that the target knows; null in a result of an older model. */
export const knownShare = (summary) => summary.known ?? summary.coverage?.[summary.target_level] ?? null;

/** "91% known, 14 new words, new: Passive" */
export function knownLine(share, wordCount, codes) {
  const parts = [
    t("new.share", { share: percent(share) }),
    t("new.count", { n: wordCount }),
    codes.length > 0 && t("new.patterns", { titles: patternTitles(codes) }),
  ];
  return parts.filter(Boolean).join(", ");
}
