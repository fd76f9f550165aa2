// A view and its settings, as `#/word?model=wiki&word=frog`.

/** Empty values are left out, and a list repeats its name. */
export function queryString(params) {
  const pairs = Object.entries(params).flatMap(([name, value]) => [value].flat().map((each) => [name, each]));
  const text = new URLSearchParams(pairs.filter(([, value]) => (value ?? "") !== "")).toString();
  return text && `?${text}`;
}

export const href = (view, params = {}) => `#/${view}${queryString(params)}`;

export function currentAddress() {
  const [, view, query] = location.hash.match(/^#?\/?([^?]*)(.*)$/s);
  return { view: view || "home", params: Object.fromEntries(new URLSearchParams(query)) };
}
