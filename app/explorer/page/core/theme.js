// Light or dark: the system's choice, until the user makes another.

const NAME = "nearword-theme";
const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

const style = getComputedStyle(root);

export const color = (name) => style.getPropertyValue(`--${name}`).trim();
export const seriesColor = (number) => color(`series-${number % 10}`);

export function watchTheme(button) {
  const usual = () => (system.matches ? "dark" : "light");
  function apply() {
    root.dataset.theme = localStorage.getItem(NAME) ?? usual();
    button.setAttribute("aria-pressed", root.dataset.theme === "dark");
    dispatchEvent(new Event("themechange"));
  }
  button.addEventListener("click", () => {
    const chosen = root.dataset.theme === "dark" ? "light" : "dark";
    if (chosen === usual()) localStorage.removeItem(NAME);
    else localStorage.setItem(NAME, chosen);
    apply();
  });
  system.addEventListener("change", apply);
  apply();
}
