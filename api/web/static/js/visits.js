// What a page looked like when it was left, so that Back finds it as it was.

import { randomId } from "./drafts.js";

const visits = new Map();
let current = null;

history.scrollRestoration = "manual";

/** An object for the view to keep its sorting and filters in. It also has the `scrollY` at which it was left. */
export function beginVisit() {
  if (current) current.scrollY = scrollY;
  if (!history.state?.visit) history.replaceState({ visit: randomId() }, "");
  const { visit } = history.state;
  if (!visits.has(visit)) visits.set(visit, {});
  current = null;
  return visits.get(visit);
}

export function resumeVisit(visit) {
  current = visit;
  scrollTo(0, visit.scrollY ?? 0);
}
