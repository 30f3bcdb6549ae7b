// The directory graph. Graphviz placed it when the page was made; this draws it in the page's own colours.

const SMALLEST_FIT = 0.8;
const ZOOM_STEP = 1.25;

const directoryName = (path) => (path === "." ? "./" : `${path}/`);

function choiceLinks(label, choices) {
  const links = choices.map(([text, href, current]) => h("a", { href, "aria-current": current && "true" }, text));
  return (
    links.length > 1 && h("div", { class: "choices", role: "group", "aria-label": label }, h("span", {}, label), links)
  );
}

function drawEdge(level, placed, link) {
  const edge = level.arrows[placed.arrow];
  const [source, target] = [level.places[edge.source], level.places[edge.target]];
  const said = dependencyText(source, target, edge.includes, edge.cut);
  return svg(
    "a",
    {
      class: `edge ${edge.cut ? "closing" : ""}`,
      href: link({ from: source.key, to: target.key }),
      tabindex: -1, // The panel of either directory leads here by keyboard.
      "data-source": edge.source,
      "data-target": edge.target,
    },
    svg("title", {}, said),
    svg("path", { class: "reach", d: placed.line }),
    svg("path", { class: "stroke", d: placed.line, "stroke-width": 1 + 0.9 * Math.log10(edge.includes || 1) }),
    svg("path", { class: "head", d: placed.head }),
    svg("text", { x: placed.x, y: placed.y }, figure(edge.includes)),
  );
}

function drawNode(node, number, box, link) {
  return svg(
    "a",
    { class: "node", href: link({ from: node.key }), "aria-label": node.id, "data-node": number },
    svg("title", {}, `${node.id}: ${counted(node.files, "file")}`),
    svg("rect", { x: box.x - box.width / 2, y: box.y - box.height / 2, width: box.width, height: box.height, rx: 6 }),
    node.above && svg("text", { x: box.x, y: box.y - 8, class: "above" }, node.above),
    svg("text", { x: box.x, y: box.y + (node.above ? 7 : 0) }, node.name),
  );
}

function drawLevel(level, layout, link) {
  return svg(
    "svg",
    { viewBox: `-12 -12 ${layout.width + 24} ${layout.height + 24}`, role: "group", "aria-label": "Directory graph" },
    layout.curves.map((placed) => drawEdge(level, placed, link)),
    layout.boxes.map((box, number) => drawNode(level.places[number], number, box, link)),
  );
}

/** For an arrow that the layout leaves out: a bow from the rim of one box to that of the other. */
function bow(arrow, from, to) {
  const side = Math.sign(to.y - from.y) || 1;
  const [y1, y2] = [from.y + (side * from.height) / 2, to.y + ((from.y === to.y ? 1 : -side) * to.height) / 2];
  const bend = Math.abs(to.x - from.x) < 60 ? 110 : 0;
  const middle = { x: (from.x + to.x) / 2 + bend, y: (y1 + y2) / 2 + (from.y === to.y ? 50 : 0) };
  const angle = Math.atan2(y2 - middle.y, to.x - middle.x);
  const behind = (turn) => `${to.x - 10 * Math.cos(angle + turn)},${y2 - 10 * Math.sin(angle + turn)}`;
  return {
    arrow,
    line: `M${from.x},${y1}Q${middle.x},${middle.y} ${behind(0)}`,
    head: `M${to.x},${y2} ${behind(0.4)} ${behind(-0.4)}Z`,
    x: (from.x + 2 * middle.x + to.x) / 4,
    y: (y1 + 2 * middle.y + y2) / 4,
  };
}

/** A chosen directory shows all its arrows. */
function addLeftOut(canvas, level, layout, link, source, target) {
  for (const edge of canvas.querySelectorAll(".extra")) edge.remove();
  const drawn = new Set(layout.curves.map((placed) => placed.arrow));
  level.arrows.forEach((edge, number) => {
    if (drawn.has(number) || !isChosen([edge.source, edge.target], source, target)) return;
    const extra = drawEdge(level, bow(number, layout.boxes[edge.source], layout.boxes[edge.target]), link);
    extra.classList.add("extra");
    canvas.querySelector(".node").before(extra);
  });
}

const isChosen = (ends, source, target) =>
  target < 0 ? ends.includes(source) : ends[0] === source && ends[1] === target;

/** What stands for a directory at another depth: itself, the one that holds it, or the largest in it. */
function keyAt(level, key) {
  const inside = level.places.filter((node) => node.key.startsWith(`${key}/`)).sort((a, b) => b.files - a.files);
  const folded = key.split("/").slice(0, level.depth).join("/");
  return [key, folded].find((each) => level.places.some((node) => node.key === each)) ?? inside[0]?.key;
}

/** Where the graph shows just the files that these two rows of the matrix have, if it does. */
function graphAddress(...ids) {
  for (const { depth, places } of data.levels) {
    const [from, to] = ids.map((id) => places.find((node) => node.id === id)?.key);
    if (from && to && from !== to) return address("graph", { depth, from, to });
  }
  return null;
}

function stress(canvas, source, target) {
  const near = new Set([source, target]);
  for (const edge of canvas.querySelectorAll(".edge")) {
    const ends = [Number(edge.dataset.source), Number(edge.dataset.target)];
    const on = isChosen(ends, source, target);
    edge.classList.toggle("near", on);
    if (on) for (const end of ends) near.add(end);
  }
  canvas.querySelectorAll(".node").forEach((node, number) => {
    node.classList.toggle("near", near.has(number));
    node.classList.toggle("chosen", number === source || number === target);
    node.classList.toggle("source", number === source);
  });
  canvas.classList.toggle("stressed", source >= 0);
}

function dependencyList(level, edges, link, label) {
  const render = (edge) => {
    const [source, target] = [level.places[edge.source], level.places[edge.target]];
    return [
      h("a", { class: "path", href: link({ from: source.key, to: target.key }) }, label(source, target)),
      edge.cut > 0 && tag(edge.cut < edge.includes ? `${figure(edge.cut)} closing a cycle` : "closes a cycle", "warn"),
      h("span", { class: "count" }, figure(edge.includes)),
    ];
  };
  return edges.length
    ? longList(
        [...edges].sort((a, b) => b.includes - a.includes),
        render,
      )
    : empty("None.");
}

function directoryPanel(level, number, link) {
  const node = level.places[number];
  const [uses, users] = ["source", "target"].map((end) => level.arrows.filter((edge) => edge[end] === number));
  return [
    h("h3", { class: "path" }, pathText(node.id)),
    h("p", { class: "quiet" }, `${counted(node.files, "file")}. Each figure counts includes.`),
    heading("h4", "Depends on", uses.length),
    dependencyList(level, uses, link, (_, target) => pathText(target.id)),
    heading("h4", "Used by", users.length),
    dependencyList(level, users, link, (source) => pathText(source.id)),
  ];
}

function dependencyPanel(level, source, target) {
  const nodeOf = ({ row, path }) =>
    row === null ? null : path.split("/").slice(0, -1).slice(0, level.depth).join("/") || ".";
  const edges = includes.filter((edge) => nodeOf(edge.source) === source.key && nodeOf(edge.target) === target.key);
  return [
    pairHeading(source.id, target.id),
    edges.length
      ? includesBehind(edges, directoryName(source.path))
      : empty("The tree names no includes between these two."),
  ];
}

/** The whole picture where its text stays legible. */
function firstScale(canvas, layout) {
  const across = (canvas.clientWidth - 24) / (layout.width + 24);
  const down = (parseFloat(getComputedStyle(canvas).maxHeight) - 28) / (layout.height + 24);
  return Math.max(SMALLEST_FIT, Math.min(1.15, across, down < SMALLEST_FIT ? 1 : down));
}

function graphChoices(level, kind, from, to) {
  const kinds = Object.keys(level.layouts);
  const atDepth = (each) => {
    const [source, target] = [from, to].map((key) => key && keyAt(each, key));
    const isArrow = each.arrows.some(
      (edge) => each.places[edge.source].key === source && each.places[edge.target].key === target,
    );
    const arrows = kind === "all" && kinds.length > 1 ? kind : null;
    return address("graph", { depth: each.depth, arrows, from: source, to: isArrow ? target : null });
  };
  const named = (each) => `${each === "all" ? "All" : "Main"} (${level.layouts[each].curves.length})`;
  return [
    choiceLinks(
      "Depth",
      data.levels.map((each) => [String(each.depth), atDepth(each), each === level]),
    ),
    choiceLinks(
      "Arrows",
      kinds.map((each) => [
        named(each),
        address("graph", { depth: level.depth, arrows: each, from, to }),
        each === kind,
      ]),
    ),
  ];
}

function undrawn(level, link) {
  const label = (from, to) => [pathText(from.id), " → ", pathText(to.id)];
  return h(
    "div",
    { class: "undrawn" },
    h("p", { class: "notice" }, level.problem),
    dependencyList(level, level.arrows, link, label),
  );
}

/** Brings the chosen directory to the middle; unless it is `always` to, only if it is out of sight. */
function centre(canvas, always) {
  const [node, frame] = [canvas.querySelector(".chosen.source"), canvas].map((each) => each?.getBoundingClientRect());
  if (!node) return;
  const isSeen =
    node.left >= frame.left && node.right <= frame.right && node.top >= frame.top && node.bottom <= frame.bottom;
  if (isSeen && !always) return;
  canvas.scrollBy(
    (node.left + node.right - frame.left - frame.right) / 2,
    (node.top + node.bottom - frame.top - frame.bottom) / 2,
  );
}

function graphView() {
  const [canvas, panel, choices] = [byId("graph-canvas"), byId("graph-panel"), byId("graph-choices")];
  if (!canvas) return () => ({});
  const help = [...panel.childNodes];
  let drawn = null;
  let scale = 1;
  const zoom = (factor) => {
    const picture = canvas.querySelector("svg");
    const middle = (canvas.scrollLeft + canvas.clientWidth / 2) / canvas.scrollWidth;
    scale = Math.min(3, Math.max(0.1, scale * factor));
    picture.setAttribute("width", picture.viewBox.baseVal.width * scale);
    canvas.scrollLeft = middle * canvas.scrollWidth - canvas.clientWidth / 2;
    centre(canvas, true);
  };
  byId("zoom-in").addEventListener("click", () => zoom(ZOOM_STEP));
  byId("zoom-out").addEventListener("click", () => zoom(1 / ZOOM_STEP));

  return (state) => {
    const level =
      data.levels.find((each) => String(each.depth) === state.get("depth")) ?? data.levels[data.first_level];
    const kinds = Object.keys(level.layouts);
    const kind = kinds.includes(state.get("arrows")) ? state.get("arrows") : kinds[0];
    const layout = level.layouts[kind];
    const link = (more) => address("graph", { depth: level.depth, arrows: kind, ...more });
    const keys = ["from", "to"].map((end) => state.has(end) && keyAt(level, state.get(end).replace(/\/\*?$/, "")));
    const [source, target] = keys.map((key) => level.places.findIndex((node) => node.key === key));
    const [from, to] = [level.places[source], level.places[target]];

    const refocus = choices.contains(document.activeElement) && document.activeElement.textContent;
    replace(choices, graphChoices(level, kind, from?.key, to?.key));
    [...choices.querySelectorAll("a")].find((each) => each.textContent === refocus)?.focus();
    if (drawn !== (layout ?? level)) {
      drawn = layout ?? level;
      const hidden = layout ? level.arrows.length - layout.curves.length : 0;
      byId("graph-zoom").hidden = !layout;
      byId("graph-hidden").textContent = hidden
        ? `Left out: ${counted(hidden, "light shortcut")} of longer routes.`
        : "";
      replace(canvas, layout ? drawLevel(level, layout, link) : undrawn(level, link));
      if (layout) {
        scale = firstScale(canvas, layout);
        zoom(1);
      }
    }
    if (layout) addLeftOut(canvas, level, layout, link, source, target);
    stress(canvas, source, target);
    centre(canvas, false);

    const inPanel = panel.contains(document.activeElement);
    const details = () => (to ? dependencyPanel(level, from, to) : directoryPanel(level, source, link));
    replace(panel, from ? kept(link({ from: from.key, to: to?.key }), details) : help);
    if (inPanel) panel.focus({ preventScroll: true });
    if (from) revealPanel(panel);
    return {
      title: from && (to ? `${from.id} includes ${to.id}` : from.id),
      cleared: link(),
      elsewhere: from && to && address("matrix", { from: from.id, to: to.id }),
    };
  };
}
