// Keeps the reader's place: what was unfolded or ticked, and where each entry of the history was scrolled to.

const KEPT_PARTS = 200;
const SCROLLERS = ".stage, .panel, .hits, details > div";

const keptParts = new Map();
const scrollPlaces = new Map();
let currentEntry = null;

/** The same elements as last time, so that they are as the reader left them. */
function kept(key, make) {
  const name = JSON.stringify(key);
  const part = keptParts.get(name) ?? make();
  keptParts.delete(name);
  keptParts.set(name, part);
  if (keptParts.size > KEPT_PARTS) keptParts.delete(keptParts.keys().next().value);
  return part;
}

/** Call it while the old view still shows. Returns what restores the scroll of this entry, if it was seen before. */
function switchEntry() {
  const shown = document.querySelector("main > section:not([hidden])");
  const scrollers = [document.scrollingElement, ...shown.querySelectorAll(SCROLLERS)];
  scrollPlaces.set(
    currentEntry,
    scrollers.map((each) => [each, each.scrollLeft, each.scrollTop]),
  );
  if (!history.state) history.replaceState(Math.random(), "");
  currentEntry = history.state;
  const places = scrollPlaces.get(currentEntry);
  return places && (() => places.forEach(([element, left, top]) => element.scrollTo(left, top)));
}

/** A browser may refuse a page from disk its storage. */
function storedTheme(theme) {
  try {
    if (theme) localStorage.setItem("doxymap-theme", theme);
    return localStorage.getItem("doxymap-theme");
  } catch {
    return null;
  }
}

history.scrollRestoration = "manual";
