// Small parts that every view uses. Text from the tree only ever enters the page as text nodes and attributes.

const LIST_STEP = 100;

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "style") for (const [key, each] of Object.entries(value)) element.style.setProperty(key, each);
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  for (const child of children.flat(Infinity)) if (child !== false && child != null) element.append(child);
  return element;
}

const h = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function replace(element, ...children) {
  element.replaceChildren();
  return fill(element, {}, children);
}

const byId = (id) => document.getElementById(id);
const figure = (number) => number.toLocaleString("en-US");
const counted = (number, one, many = `${one}s`) => `${figure(number)} ${number === 1 ? one : many}`;
const tag = (text, kind = "", title = null) => h("span", { class: `tag ${kind}`, title }, text);
const empty = (...text) => h("p", { class: "empty" }, text);
const heading = (level, text, count) => h(level, {}, text, " ", h("span", { class: "count" }, figure(count)));

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The fragment of a view, as in `#files?file=a.h`. A list gives its key several times. */
function address(view, state = {}) {
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries(state)) for (const each of [value ?? []].flat()) query.append(key, each);
  const text = String(query).replaceAll("%2F", "/");
  return `#${view}${text && "?"}${text}`;
}

/** A path with its name stressed. It may wrap after each slash. */
function pathText(path) {
  const parts = path.split(/(?<=\/)(?!\*$)/);
  const name = parts.pop();
  return [
    h(
      "span",
      { class: "folder" },
      parts.map((part) => [part, h("wbr")]),
    ),
    h("span", { class: "name" }, name),
  ];
}

function fileText(file) {
  return file.external ? h("span", { class: "outside" }, `<${file.path}>`) : pathText(file.path);
}

function fileLink(file) {
  return [
    h("a", { class: "path", href: address("files", { file: file.key }) }, fileText(file)),
    !file.resolved && !file.external && [" ", tag("path unknown")],
  ];
}

/** A list that grows on demand, so that a hub with thousands of includers opens at once. */
function longList(items, render, { kind = "rows", first = LIST_STEP } = {}) {
  const list = h("ul", { class: kind });
  const more = h("button", { type: "button", class: "more" });
  const grow = (step) => {
    const start = list.children.length;
    fill(
      list,
      {},
      items.slice(start, start + step).map((item) => h("li", {}, render(item))),
    );
    const left = items.length - list.children.length;
    more.hidden = !left;
    more.textContent = left > 5 * LIST_STEP ? `Show ${5 * LIST_STEP} more of ${figure(left)}` : `Show ${left} more`;
    return list.children[start];
  };
  more.addEventListener("click", () =>
    grow(5 * LIST_STEP)
      .querySelector("a")
      ?.focus(),
  );
  grow(items.length <= first + 3 ? items.length : first);
  return h("div", {}, list, more);
}

/** The includes behind a dependency, under the file that they pull in: those are the files to move or split. */
function includesBehind(edges, sourceDirectory) {
  const includer = ({ key, path }) =>
    h(
      "a",
      { class: "path", href: address("files", { file: key }), title: path },
      pathText(path.startsWith(sourceDirectory) ? path.slice(sourceDirectory.length) : path),
    );
  const byTarget = [...grouped(edges, (edge) => edge.target)].sort((a, b) => b[1].length - a[1].length);
  const render = ([target, group]) => [
    h("div", { class: "target" }, h("span", {}, fileLink(target)), h("span", { class: "count" }, figure(group.length))),
    longList(group, (edge) => [h("span", { class: "quiet" }, "from"), includer(edge.source)], {
      kind: "includers",
      first: 4,
    }),
  ];
  return longList(byTarget, render, { kind: "behind", first: 30 });
}

function pairHeading(source, target) {
  return h(
    "h3",
    { class: "pair" },
    h("span", { class: "path" }, pathText(source)),
    h("span", { class: "quiet" }, " includes "),
    h("span", { class: "path" }, pathText(target)),
  );
}

/** Where the panel lies under the picture, a choice would otherwise seem to do nothing. */
function revealPanel(panel) {
  panel.scrollTop = 0;
  if (panel.getBoundingClientRect().top > innerHeight - 120) panel.scrollIntoView();
}
