// The API key, which lasts as long as the tab unless the user asks to keep it. It is never part of an address.

const NAME = "nearword-key";

export const storedKey = () => sessionStorage.getItem(NAME) ?? localStorage.getItem(NAME);

export function forgetKey() {
  sessionStorage.removeItem(NAME);
  localStorage.removeItem(NAME);
}

export function storeKey(key, isLasting) {
  forgetKey();
  (isLasting ? localStorage : sessionStorage).setItem(NAME, key);
}
