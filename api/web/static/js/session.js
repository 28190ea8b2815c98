// Who is signed in. A link or an LTI launch brings the token in the address's fragment.

import { Problem, call, get, useToken } from "./api.js";
import { browserStore, tabStore } from "./storage.js";

/** A launch belongs to its tab, since the next tab may show another course. */
export const launched = new URLSearchParams(location.search).has("platform");
const store = launched ? tabStore : browserStore;
const KEY = launched ? "launch" : "session";

/** `{tenant, course_id, course}` while someone is signed in. */
export let me = null;

export function takeTokenFromAddress() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  if (!fragment.has("session")) return false;
  store.set(KEY, { token: fragment.get("session").replace(/\W/g, ""), course: fragment.get("course") });
  history.replaceState(null, "", "#/");
  return true;
}

/** Leaves `me` null when there is no token, and throws when the token is no longer good. */
export async function resume() {
  const kept = store.get(KEY);
  me = null;
  useToken(kept?.token);
  if (kept) me = { ...(await get("v1/me")), course: kept.course };
}

export async function signIn(key) {
  if (!/^\w+$/.test(key)) throw new Problem("signed_out");
  const { token } = await call("POST", "web/session", { headers: { Authorization: `Bearer ${key}` } });
  store.set(KEY, { token });
}

export async function signOut() {
  await call("DELETE", "web/session");
  store.set(KEY, null);
}
