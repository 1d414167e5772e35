// Light or dark: the system's, unless `#theme=dark`, an embedding page or the button says otherwise.

const root = document.documentElement;
const isFramed = window.parent !== window;
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
let chosenTheme = null;

function setTheme(theme) {
  if (theme === "dark" || theme === "light") chosenTheme = theme;
  root.dataset.theme = chosenTheme ?? (systemIsDark.matches ? "dark" : "light");
}

const themeFromAddress = () => setTheme(new URLSearchParams(location.hash.slice(1)).get("theme"));

themeFromAddress();
addEventListener("hashchange", themeFromAddress);
systemIsDark.addEventListener("change", () => setTheme());
byId("theme").addEventListener("click", () => setTheme(root.dataset.theme === "dark" ? "light" : "dark"));

if (isFramed) {
  root.classList.add("framed");
  addEventListener("message", (event) => event.source === parent && setTheme(event.data?.theme));
  new ResizeObserver(() => {
    parent.postMessage({ cardwrightHeight: Math.ceil(document.body.getBoundingClientRect().height) }, "*");
  }).observe(document.body);
}
