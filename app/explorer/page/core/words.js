// Typed lists of words. Spaces part words, commas and lines part groups, and "double quotes" keep a word whole.

const PIECE = /"((?:[^"]|"")+)"(?=[\s,]|$)|[,\n]|[^\s,]+/g;

function pieces(text) {
  return [...text.matchAll(PIECE)].map(([piece, inner]) => ({ piece, word: inner?.replaceAll('""', '"') ?? piece }));
}

export function parseGroups(text) {
  const groups = [[]];
  for (const { piece, word } of pieces(text)) {
    if (piece === "," || piece === "\n") groups.push([]);
    else groups.at(-1).push(word);
  }
  return groups.filter((group) => group.length);
}

export const parseWords = (text) => [...new Set(parseGroups(text).flat())];

/** `king - man + woman`. A sign stands alone, since a word may hold one. */
export function parseSum(text) {
  const sum = { positive: [], negative: [] };
  let side = sum.positive;
  for (const { piece, word } of pieces(text)) {
    if (piece === "-" || piece === "−") side = side === sum.positive ? sum.negative : sum.positive;
    else if (piece !== "+" && piece !== ",") {
      side.push(word);
      side = sum.positive;
    }
  }
  return sum;
}

export const quoted = (word) => (/[\s,"]|^[-+−]$/.test(word) ? `"${word.replaceAll('"', '""')}"` : word);
export const writeWords = (words) => words.map(quoted).join(" ");
export const writeGroups = (groups) => groups.map(writeWords).join(", ");
