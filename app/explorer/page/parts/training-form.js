// The form that asks for a file, an algorithm and a name.

import { fill, h } from "../core/dom.js";
import { byteSize, compact, counted } from "../core/format.js";
import { choiceField, field, textField } from "./fields.js";

const WINDOWED = ["dim", "window", "min_count"];
// Each with its title, what it is good for, and the numbers that apply to it.
const ALGORITHMS = {
  skipgram: ["Skip-gram", "The usual choice.", [...WINDOWED, "epochs"]],
  cbow: ["CBOW", "Predicts a word from its context.", [...WINDOWED, "epochs"]],
  fasttext: ["fastText", "Also places unseen words.", [...WINDOWED, "epochs"]],
  glove: ["GloVe", "Fits counts of word pairs.", [...WINDOWED, "epochs"]],
  "ppmi-svd": ["PPMI-SVD", "Counts, then compresses.", WINDOWED],
  import: ["Import", "The file holds vectors.", []],
};
const NUMBERS = { dim: "Dimensions", window: "Window", epochs: "Epochs", min_count: "Least count" };
const NAME = { pattern: "[A-Za-z0-9][A-Za-z0-9._\\-]{0,99}", title: "Letters, digits, dots, dashes and underscores." };

/** A name like the file's that is not in use, so that nothing gets a new version by accident. */
function freeName(source, taken) {
  const stem =
    source
      .normalize("NFKD")
      .replace(/\p{M}|\..*/gsu, "")
      .match(/[A-Za-z0-9]+/g)
      ?.join("-")
      .slice(0, 60) ?? "model";
  let name = stem;
  for (let n = 2; taken.has(name); n++) name = `${stem}-${n}`;
  return name;
}

function dropZone() {
  const input = h("input", { type: "file", name: "files", multiple: true, "aria-label": "Files", onchange: show });
  const text = h("span");
  function show() {
    const files = [...input.files];
    const bytes = files.reduce((total, file) => total + file.size, 0);
    const chosen = [
      h("strong", {}, files.length === 1 ? files[0].name : counted(files.length, "file")),
      byteSize(bytes),
    ];
    fill(
      text,
      files.length
        ? chosen
        : [
            h("strong", {}, "Drop files here, or choose them"),
            "Text, CSV, JSON Lines or Parquet, plain or in an archive",
          ],
    );
  }
  show();
  // The input covers the zone unseen, so the browser itself takes the drop.
  const over = (isOver) => () => zone.classList.toggle("over", isOver);
  const zone = h(
    "div",
    { class: "drop", ondragenter: over(true), ondragleave: over(false), ondrop: over(false) },
    text,
    input,
  );
  return zone;
}

function read(form) {
  const values = Object.fromEntries(new FormData(form));
  const { corpus, algorithm, name, tokenizer, text_column, encoding } = values;
  const training = Object.fromEntries(
    Object.keys(NUMBERS)
      .filter((key) => values[key])
      .map((key) => [key, +values[key]]),
  );
  return {
    files: [...form.elements.files.files],
    corpus,
    algorithm,
    name: name || "books",
    reading: { tokenizer, text_column, encoding },
    training,
  };
}

/** Both listeners get `{files, corpus, algorithm, name, reading, training}`. */
export function trainingForm({ params, models }, corpora, onChange, onSubmit) {
  const chosen = Object.hasOwn(ALGORITHMS, params.algorithm) ? params.algorithm : "skipgram";
  const choice = ([value, [title, about]]) =>
    h(
      "label",
      { class: "choice" },
      h("input", { type: "radio", name: "algorithm", value, checked: value === chosen }),
      h("span", {}, h("strong", {}, title), about),
    );
  const stored = [
    ["", "No, use the files"],
    ...corpora.map(({ name, tokens }) => [name, `${name} (${compact(tokens)} tokens)`]),
  ];
  const optional = (placeholder) => ({ required: false, placeholder });
  const [warning, button] = [h("p", { class: "warning", role: "status" }), h("button", { class: "primary" })];
  const form = h(
    "form",
    { class: "card" },
    dropZone(),
    h("div", { hidden: !corpora.length }, choiceField("Or train on a stored corpus", "corpus", stored, params.corpus)),
    h(
      "fieldset",
      {},
      h("legend", {}, "Algorithm"),
      h("div", { class: "choices" }, Object.entries(ALGORITHMS).map(choice)),
    ),
    h(
      "details",
      {},
      h("summary", {}, "More settings"),
      h(
        "div",
        { class: "grid" },
        Object.entries(NUMBERS).map(([name, label]) =>
          field(label, h("input", { type: "number", name, min: 1, placeholder: "Automatic" })),
        ),
      ),
      h(
        "div",
        { class: "grid" },
        choiceField("Split into", "tokenizer", [
          ["", "Words"],
          ["whitespace", "Runs between spaces"],
          ["characters", "Characters"],
        ]),
        textField("Column of text", "text_column", "", optional("Automatic")),
        textField("Encoding", "encoding", "", optional("utf-8")),
      ),
    ),
    h("div", { class: "settings" }, textField("Name", "name", params.name, NAME), button),
    warning,
  );
  const { elements } = form;
  let suggested = "";

  function adjust(target) {
    const isImport = elements.algorithm.value === "import";
    if (target === elements.files || isImport) elements.corpus.value = "";
    const { value: corpus } = elements.corpus;
    const taken = new Set([...models, ...(corpus || isImport ? [] : corpora)].map(({ name }) => name));
    const source = corpus.split("@")[0] || elements.files.files[0]?.name;
    if (source && target !== elements.name && elements.name.value === suggested)
      elements.name.value = suggested = freeName(source, taken);
    for (const name of Object.keys(NUMBERS))
      elements[name].disabled = !ALGORITHMS[elements.algorithm.value][2].includes(name);
    elements.tokenizer.disabled = elements.text_column.disabled = isImport || !!corpus;
    elements.encoding.disabled = !!corpus;
    elements.corpus.disabled = isImport;
    elements.files.required = !corpus;
    button.textContent = isImport ? "Import" : "Train";
    warning.textContent = taken.has(elements.name.value) ? "That name is in use. This becomes its newest version." : "";
    onChange(read(form));
  }

  form.addEventListener("input", ({ target }) => adjust(target));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit(read(form));
  });
  adjust();
  return form;
}
