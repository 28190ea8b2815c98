// Reading a saved text, and saving the draft as its next version.

import { call, get, path, resultOf, send, submission } from "../api.js";
import { target } from "../target.js";

const LONGEST_TITLE = 60;

/** `{title, text, version, jobId}`. A typed text comes back as typed, a file as its extracted text. */
export async function readSaved(id, signal) {
  const { title, version, job_id: jobId } = await get(path`v1/documents/${id}`, signal);
  const address = path`v1/documents/${id}/versions/${version}`;
  const { media_type: type, filename, state } = await get(address, signal);
  let text = "";
  if (!filename && type === "text/plain") text = await (await send("GET", `${address}/source`, { signal })).text();
  else if (state !== "failed" && state !== "cancelled") text = (await resultOf(jobId, signal)).text;
  // A text area has only one kind of line end.
  return { title: title ?? "", text: text.replace(/\r\n?/g, "\n"), version, jobId };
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
export async function saveVersion(id, title, text, file) {
  const fields = { document_id: id, title, target_level: id ? null : target, priority: "interactive" };
  const content = JSON.stringify([fields, text]);
  if (attempt?.content !== content) attempt = { content, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
  const body = submission({ ...fields, ...(file ? { file } : { text }) });
  const job = await call("POST", "v1/jobs", { body, headers: { "Idempotency-Key": attempt.key } });
  attempt = null;
  return job;
}
