// The calls that several views make, each with its line in the SDK.

import { reference } from "./format.js";
import { python } from "./snippets.js";

export const onModel = (model, method, positional, named) =>
  `${python("client.model", [reference(model)])}.${python(method, positional, named)}`;
export const modelPath = (model, ...rest) => ["models", reference(model), ...rest];

export const neighbors = (model, word, k) => ({
  path: modelPath(model, "neighbors"),
  query: { word, k },
  sdk: onModel(model, "neighbors", [word], { k }),
});

export const projection = (model, body) => ({
  path: modelPath(model, "projection"),
  body,
  sdk: onModel(model, "project", [], body),
});

export const frequentWords = (model, limit, prefix = "") => ({
  path: modelPath(model, "words"),
  query: { prefix, limit },
  sdk: onModel(model, "words", [limit], { prefix }),
});

export const similarityMatrix = (model, rows, columns) => ({
  path: modelPath(model, "similarity-matrix"),
  body: { rows, columns },
  sdk: onModel(model, "similarity_matrix", [rows], { columns }),
});
