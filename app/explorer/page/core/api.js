// The public API. A call is `{path, query, body, method}`, and a failure is its problem.

import { queryString } from "./address.js";
import { storedKey } from "./key.js";

const UNREACHABLE = { status: 0, detail: "The server does not answer. Check that it is running, and try again." };

export class Problem extends Error {
  constructor(problem) {
    super(problem.detail);
    Object.assign(this, problem);
  }
}

export const badInput = (detail) => new Problem({ status: 422, detail });

export const urlOf = ({ path, query = {} }) =>
  new URL(`v1/${path.map(encodeURIComponent).join("/")}${queryString(query)}`, location.href).href;
export const methodOf = (call) => call.method ?? (call.body || call.files ? "POST" : "GET");
const authorization = () => (storedKey() ? { Authorization: `Bearer ${storedKey()}` } : {});

function problemIn(status, text) {
  try {
    return new Problem({ status, detail: `The server answered ${status}.`, ...JSON.parse(text) });
  } catch {
    return new Problem({ status, detail: `The server answered ${status}: ${text.slice(0, 200)}` }); // as a proxy may
  }
}

export async function send(call, signal) {
  const headers = { ...authorization(), ...(call.body && { "Content-Type": "application/json" }) };
  const request = { method: methodOf(call), headers, body: call.body && JSON.stringify(call.body), signal };
  const response = await fetch(urlOf(call), request).catch((error) => {
    throw signal?.aborted ? error : new Problem(UNREACHABLE);
  });
  if (!response.ok) throw problemIn(response.status, await response.text());
  return response;
}

export const ask = async (call, signal) => (await send(call, signal)).json();

/** Every item of a list. */
export async function collect(call, signal) {
  const items = [];
  for (let cursor = ""; cursor !== null;) {
    const page = await ask({ ...call, query: { ...call.query, cursor } }, signal);
    items.push(...page.items);
    cursor = page.next;
  }
  return items;
}

/** Sends `call.files`. Only XMLHttpRequest reports an upload's progress. */
export function upload(call, onProgress, signal) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    const form = new FormData();
    for (const file of call.files) form.append("file", file);
    request.open("POST", urlOf(call));
    for (const header of Object.entries(authorization())) request.setRequestHeader(...header);
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onload = () =>
      request.status < 300
        ? resolve(JSON.parse(request.response))
        : reject(problemIn(request.status, request.response));
    request.onerror = () => reject(new Problem(UNREACHABLE));
    request.onabort = () => reject(signal.reason);
    signal.addEventListener("abort", () => request.abort());
    request.send(form);
  });
}

export const hasEnded = (job) => job.state !== "queued" && job.state !== "running";
export const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

/** Tells each change of a job, and gives the job once it has ended. EventSource could send no key. */
export async function follow(id, onChange, signal) {
  for (let breaks = 0; ; breaks++) {
    try {
      const response = await send({ path: ["jobs", id, "events"] }, signal);
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      for (let rest = "", read; !(read = await reader.read()).done; breaks = 0) {
        const lines = (rest + read.value).split("\n");
        rest = lines.pop();
        for (const line of lines.filter((line) => line.startsWith("data:"))) {
          const job = JSON.parse(line.slice(5));
          onChange(job);
          if (hasEnded(job)) return job;
        }
      }
    } catch (error) {
      // A job outlives a restart of the server, so a broken stream is opened again.
      if (signal?.aborted || (error.status >= 400 && error.status < 500) || breaks >= 30) throw error;
    }
    await pause(1);
  }
}
