// Requests to the service. Addresses are relative to the page.

const PAUSE_MS = 250;
const ANSWER_MS = 60_000;

let token = null;

export function useToken(newToken) {
  token = newToken;
}

/** A failure that the teacher is told about. `detail` is the service's own message, in English. */
export class Problem extends Error {
  constructor(code, { status, detail, values } = {}) {
    super(code);
    Object.assign(this, { code, status, detail, values });
  }
}

/** path`v1/courses/${id}` encodes each value. */
export const path = (parts, ...values) => String.raw(parts, ...values.map(encodeURIComponent));

async function problemOf({ status, response }) {
  const body = await response
    .text()
    .then(JSON.parse)
    .catch(() => ({}));
  // An answer without a code comes from a proxy.
  const code = status === 401 ? "signed_out" : (body.code ?? (status === 413 ? "too_large" : "unreachable"));
  return new Problem(code, { status, detail: body.detail });
}

/** Gives the answer as a Blob. Only XMLHttpRequest tells how far an upload has come. */
export function send(method, address, { body, headers, signal, onProgress } = {}) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const request = new XMLHttpRequest();
    request.open(method, address);
    request.responseType = "blob";
    const isJson = body && !(body instanceof FormData);
    if (!body || isJson) request.timeout = ANSWER_MS;
    const all = { Authorization: `Bearer ${token}`, ...(isJson && { "Content-Type": "application/json" }), ...headers };
    for (const [name, value] of Object.entries(all)) request.setRequestHeader(name, value);

    const abort = () => request.abort();
    signal?.addEventListener("abort", abort);
    request.onloadend = () => signal?.removeEventListener("abort", abort);
    request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
    request.onabort = () => reject(new DOMException("Left behind", "AbortError"));
    request.onerror = request.ontimeout = () => reject(new Problem("unreachable"));
    request.onload = async () => (request.status < 400 ? resolve(request.response) : reject(await problemOf(request)));
    request.send(isJson ? JSON.stringify(body) : body);
  });
}

export async function call(method, address, options) {
  const text = await (await send(method, address, options)).text();
  options?.signal?.throwIfAborted();
  return text ? JSON.parse(text) : null;
}

export const get = (address, signal) => call("GET", address, { signal });

export async function getAll(address, signal) {
  const items = [];
  for (let cursor = ""; cursor !== null;) {
    const page = await get(`${address}?limit=500${cursor && path`&cursor=${cursor}`}`, signal);
    items.push(...page.items);
    cursor = page.next ?? null;
  }
  return items;
}

/** Fields without a value are left out. With a `file` they go as a form. */
export function submission(fields) {
  const given = Object.entries(fields).filter(([, value]) => value != null);
  if (!fields.file) return Object.fromEntries(given);
  const form = new FormData();
  for (const [name, value] of given) form.append(name, value);
  return form;
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Waits for a job, and throws unless it succeeds. */
export async function finished(jobId, signal, onWaiting) {
  for (;;) {
    const job = await get(path`v1/jobs/${jobId}?wait=2`, signal);
    if (job.state === "succeeded") return;
    if (job.state === "cancelled") throw new Problem("cancelled");
    if (job.state === "failed") throw new Problem(job.error.code, { detail: job.error.message });
    onWaiting?.(job);
    await pause(PAUSE_MS);
  }
}
