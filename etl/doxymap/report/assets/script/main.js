// Shows the view that the URL fragment names, so that Back, Forward and a copied address all work.

const views = new Map([
  ["overview", () => {}],
  ["matrix", matrixView()],
  ["graph", graphView()],
  ["files", filesView()],
  ["changes", changesView()],
]);
let currentView = null;

function route() {
  const [, asked, query] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  const name = views.get(asked) ? asked : "overview";
  for (const section of document.querySelectorAll("main > section")) section.hidden = section.id !== name;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  if (name !== currentView) scrollTo(0, 0);
  currentView = name;
  views.get(name)(new URLSearchParams(query));
}

addEventListener("hashchange", route);

addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input")) return;
  event.preventDefault();
  if (!byId("search").offsetParent) {
    history.pushState(null, "", "#files");
    route();
  }
  byId("search").focus();
  byId("search").select();
});

byId("theme").hidden = false;
byId("theme").addEventListener("click", () => {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
});

route();
