// The directory graph. Graphviz placed it when the page was made; this draws it in the page's own colours.

const SMALLEST_FIT = 0.7;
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
  const said = `${source.path} includes ${target.path}: ${counted(edge.includes, "include")}`;
  return svg(
    "a",
    {
      class: `edge ${edge.upward ? "upward" : ""}`,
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
    { class: "node", href: link({ from: node.key }), "aria-label": node.path, "data-node": number },
    svg("title", {}, `${node.path}: ${counted(node.files, "file")}`),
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

function stress(canvas, source, target) {
  const near = new Set([source, target]);
  for (const edge of canvas.querySelectorAll(".edge")) {
    const ends = [Number(edge.dataset.source), Number(edge.dataset.target)];
    const on = target < 0 ? ends.includes(source) : ends[0] === source && ends[1] === target;
    edge.classList.toggle("near", on);
    if (on) for (const end of ends) near.add(end);
  }
  canvas.querySelectorAll(".node").forEach((node, number) => {
    node.classList.toggle("near", near.has(number));
    node.classList.toggle("chosen", number === source || number === target);
  });
  canvas.classList.toggle("stressed", source >= 0);
}

function dependencyList(level, edges, link, label) {
  const render = (edge) => {
    const [source, target] = [level.places[edge.source], level.places[edge.target]];
    return [
      h("a", { class: "path", href: link({ from: source.key, to: target.key }) }, label(source, target)),
      edge.upward && tag("closes a cycle", "warn"),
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
    h("h3", { class: "path" }, pathText(directoryName(node.path))),
    h("p", { class: "quiet" }, `${counted(node.files, "file")}. Each figure counts includes.`),
    heading("h4", "Depends on", uses.length),
    dependencyList(level, uses, link, (_, target) => pathText(directoryName(target.path))),
    heading("h4", "Used by", users.length),
    dependencyList(level, users, link, (source) => pathText(directoryName(source.path))),
  ];
}

function dependencyPanel(level, source, target) {
  const nodeOf = ({ row, path }) =>
    row === null ? null : path.split("/").slice(0, -1).slice(0, level.depth).join("/") || ".";
  const edges = includes.filter((edge) => nodeOf(edge.source) === source.key && nodeOf(edge.target) === target.key);
  return [
    pairHeading(directoryName(source.path), directoryName(target.path)),
    edges.length
      ? [
          h("p", { class: "quiet" }, `${counted(edges.length, "include")}, by the file that is included.`),
          includesBehind(edges, directoryName(source.path)),
        ]
      : empty("The tree names no includes between these two."),
  ];
}

/** The whole picture where its text stays legible; on a phone, its whole width in any case. */
function firstScale(canvas, layout) {
  const across = (canvas.clientWidth - 24) / (layout.width + 24);
  const down = (parseFloat(getComputedStyle(canvas).maxHeight) - 28) / (layout.height + 24);
  return canvas.clientWidth < 600
    ? Math.min(1, across)
    : Math.max(SMALLEST_FIT, Math.min(1.15, across, down < SMALLEST_FIT ? 1 : down));
}

function graphView() {
  const [canvas, panel] = [byId("graph-canvas"), byId("graph-panel")];
  if (!canvas) return () => {};
  const help = [...panel.childNodes];
  let drawn = null;
  let scale = 1;
  const zoom = (factor) => {
    const picture = canvas.querySelector("svg");
    const middle = (canvas.scrollLeft + canvas.clientWidth / 2) / canvas.scrollWidth;
    scale = Math.min(3, Math.max(0.1, scale * factor));
    picture.setAttribute("width", picture.viewBox.baseVal.width * scale);
    canvas.scrollLeft = middle * canvas.scrollWidth - canvas.clientWidth / 2;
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
    const [source, target] = ["from", "to"].map((end) => level.places.findIndex((node) => node.key === state.get(end)));
    if (drawn !== (layout ?? level)) {
      drawn = layout ?? level;
      const refocus = byId("graph-choices").contains(document.activeElement) && document.activeElement.textContent;
      const edgeChoice = (each) => `${each === "all" ? "All" : "Main"} (${level.layouts[each].curves.length})`;
      replace(
        byId("graph-choices"),
        choiceLinks(
          "Depth",
          data.levels.map((each) => [String(each.depth), address("graph", { depth: each.depth }), each === level]),
        ),
        choiceLinks(
          "Arrows",
          kinds.map((each) => [edgeChoice(each), link({ arrows: each }), each === kind]),
        ),
      );
      [...byId("graph-choices").querySelectorAll("a")].find((each) => each.textContent === refocus)?.focus();
      byId("graph-zoom").hidden = !layout;
      if (layout) {
        const hidden = level.arrows.length - layout.curves.length;
        byId("graph-hidden").textContent = hidden
          ? `Left out: ${counted(hidden, "light shortcut")} of longer routes.`
          : "";
        scale = firstScale(canvas, layout);
        replace(canvas, drawLevel(level, layout, link));
        zoom(1);
      } else {
        const label = (from, to) => [pathText(directoryName(from.path)), " → ", pathText(directoryName(to.path))];
        byId("graph-hidden").textContent = "";
        replace(
          canvas,
          h(
            "div",
            { class: "undrawn" },
            h("p", { class: "notice" }, level.problem),
            dependencyList(level, level.arrows, link, label),
          ),
        );
      }
    }
    stress(canvas, source, target);
    if (source < 0) return void replace(panel, help);
    const inPanel = panel.contains(document.activeElement);
    replace(
      panel,
      target < 0
        ? directoryPanel(level, source, link)
        : dependencyPanel(level, level.places[source], level.places[target]),
    );
    if (inPanel) panel.focus({ preventScroll: true });
    revealPanel(panel);
  };
}
