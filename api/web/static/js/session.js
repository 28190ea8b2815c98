// Who is signed in. A link or an LTI launch brings the token in the address's fragment.
//
// The browser keeps one sign-in for all its tabs. A link that is opened beside it holds for its tab alone.

import { Problem, call, useToken } from "./api.js";
import { browserStore, tabStore } from "./storage.js";

/** A launch belongs to its tab, since the next tab may show another course. */
export const launched = new URLSearchParams(location.search).has("platform");
const TAB_KEY = launched ? "launch" : "link";

/** `{tenant, course_id, read_only, may_erase, course, guest}`, or null. A guest has another sign-in too. */
export let me = null;

const signedAs = (token) => ({ headers: { Authorization: `Bearer ${token}` } });
const ownSignIn = () => (launched ? null : browserStore.get("session"));

function unlessEnded(error) {
  if (error.code !== "signed_out") throw error;
  return null;
}

export function takeTokenFromAddress() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  if (!fragment.has("session")) return false;
  tabStore.set(TAB_KEY, { token: fragment.get("session").replace(/\W/g, ""), course: fragment.get("course") });
  history.replaceState(null, "", "#/");
  return true;
}

export const forgetLink = () => tabStore.set(TAB_KEY, null);

export const hasOwnSignIn = () => Boolean(tabStore.get(TAB_KEY) && ownSignIn());

/** Leaves `me` null when there is no token, and throws when the token is no longer good. */
export async function resume() {
  const [link, own] = [tabStore.get(TAB_KEY), ownSignIn()];
  const kept = link ?? own;
  me = null;
  useToken(kept?.token);
  if (!kept) return;
  const who = await call("GET", "v1/me");
  let guest = false;
  if (link && !launched) {
    const owner =
      own && own.token !== link.token && (await call("GET", "v1/me", signedAs(own.token)).catch(unlessEnded));
    if (owner) guest = JSON.stringify(owner) !== JSON.stringify(who);
    else if (browserStore.set("session", link)) forgetLink();
  }
  me = { ...who, course: kept.course, guest };
}

export async function signIn(key) {
  if (!/^\w+$/.test(key)) throw new Problem("signed_out");
  const { token } = await call("POST", "web/session", signedAs(key));
  browserStore.set("session", { token });
  forgetLink();
}

export async function signOut() {
  for (const kept of [tabStore.get(TAB_KEY), ownSignIn()])
    if (kept) await call("DELETE", "web/session", signedAs(kept.token));
  browserStore.set("session", null);
  forgetLink();
}
