// A call as a curl command and as Python. Users' words stay data in both.

import { methodOf, urlOf } from "./api.js";
import { storedKey } from "./key.js";

const shell = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const given = (object) => Object.entries(object).filter(([, value]) => value !== undefined && value !== "");

export function curl(call) {
  const parts = ["curl"];
  if (call.method) parts.push("-X", methodOf(call));
  if (storedKey()) parts.push('-H "Authorization: Bearer $NEARWORD_API_KEY"');
  if (call.isFile) parts.push("-OJ");
  parts.push(shell(urlOf(call)));
  if (call.body) parts.push("--json", shell(JSON.stringify(call.body)));
  for (const file of call.files ?? []) parts.push("-F", shell(`file=@"${file.name.replace(/["\\]/g, "\\$&")}"`));
  return parts.join(" ");
}

function literal(value) {
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value !== "object") return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  return `{${given(value)
    .map(([name, each]) => `${literal(name)}: ${literal(each)}`)
    .join(", ")}}`;
}

/** `python("model.neighbors", ["frog"], {k: 5})` is `model.neighbors("frog", k=5)`. */
export function python(method, positional = [], named = {}) {
  const keywords = given(named).map(([name, value]) => `${name}=${literal(value)}`);
  return `${method}(${[...positional.map(literal), ...keywords].join(", ")})`;
}

export function program(calls) {
  const client = `client = ${python("Client", [new URL(".", location.href).href.slice(0, -1)])}`;
  return ["from nearword_client import Client", "", client, ...calls.map((call) => call.sdk)].join("\n");
}
