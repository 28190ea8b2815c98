// Reading a saved text, and saving the draft as its next version.

import { call, get, path, resultOf, send, submission } from "../api.js";
import { randomId } from "../drafts.js";
import { target } from "../target.js";
import { layoutFrom, layoutOf, lineKinds } from "./layout.js";

const LONGEST_TITLE = 60;

/** `{title, text, layout, version, jobId, imported, edited}`. A typed text comes back as typed, a file as its extracted text. */
export async function readSaved(id, signal) {
  const { title, version, job_id: jobId, path: place, edited } = await get(path`v1/documents/${id}`, signal);
  const address = path`v1/documents/${id}/versions/${version}`;
  const { media_type: type, filename, state, line_kinds: kinds } = await get(address, signal);
  let text = "",
    layout = [];
  if (!filename && type === "text/plain") {
    text = await (await send("GET", `${address}/source`, { signal })).text();
    layout = layoutFrom(text, kinds);
  } else if (state !== "failed" && state !== "cancelled") {
    const result = await resultOf(jobId, signal);
    [text, layout] = [result.text, layoutOf(result)];
  }
  // A text area has only one kind of line end.
  text = text.replace(/\r\n?/g, "\n");
  return { title: title ?? "", text, layout, version, jobId, imported: place !== null, edited };
}

export function titleFrom(text) {
  const line = [...text.trim().split("\n", 1)[0]];
  return line.length > LONGEST_TITLE
    ? `${line
        .slice(0, LONGEST_TITLE)
        .join("")
        .replace(/\s\S*$/, "")} …`
    : line.join("");
}

export const rename = (id, title) => call("PATCH", path`v1/documents/${id}`, { body: { title } });

let attempt = null;

/** Saving again after a lost answer repeats the idempotency key, and so makes no second text. */
export async function saveVersion(given, { text, layout, file }) {
  const fields = { ...given, target_level: given.document_id ? null : target, priority: "interactive" };
  const content = JSON.stringify([fields, text]);
  if (attempt?.content !== content) attempt = { content, key: randomId() };
  const body = submission({ ...fields, ...(file ? { file } : { text, line_kinds: lineKinds(text, layout) }) });
  const job = await call("POST", "v1/jobs", { body, headers: { "Idempotency-Key": attempt.key } });
  attempt = null;
  return job;
}
