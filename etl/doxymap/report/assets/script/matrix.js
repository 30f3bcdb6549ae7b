// The directory matrix. Only cells that hold includes exist as elements, so its size follows the edges.

const COMFORTABLE_ROWS = 24;

const rows = data.rows.map((row) => ({ ...row, children: [] }));
for (const row of rows) {
  row.parent = rows[row.parent] ?? null;
  row.depth = row.parent ? row.parent.depth + 1 : 0;
  row.parent?.children.push(row);
}
const topRows = rows.filter((row) => !row.parent);
const branches = rows.filter((row) => row.children.length);
const rowById = new Map(rows.map((row) => [row.id, row]));
// A directory without subdirectories has one row, which is also that of its own files.
const rowNamed = (id) => rowById.get(id) ?? rowById.get(id?.replace(/\*$/, ""));
const lineOf = (row) => (row ? [...lineOf(row.parent), row] : []);
const holds = (row, file) => lineOf(rows[file.row]).includes(row);

/** Opens the largest directories for as long as the matrix fits a screen. */
function openAtFirst() {
  const open = new Set();
  let count = topRows.length;
  for (const row of [...branches].sort((a, b) => b.files - a.files)) {
    const grown = count + row.children.length;
    if ((!row.parent || open.has(row.parent)) && (grown <= COMFORTABLE_ROWS || count < 4)) {
      open.add(row);
      count = grown;
    }
  }
  return open;
}

function openRowsOf(state) {
  if (state.get("open") === "all") return new Set(branches);
  if (!state.has("open")) return openAtFirst();
  return new Set(
    state
      .getAll("open")
      .map((id) => rowById.get(id))
      .filter(Boolean),
  );
}

function openState(open) {
  if (!open.size) return "none";
  return open.size === branches.length ? "all" : [...open].map((row) => row.id);
}

/** Siblings are ordered so that only an edge of a cycle between them points up. */
function cycleClosedBy(source, target) {
  const [upper, lower] = [lineOf(source), lineOf(target)];
  const level = upper.findIndex((row, number) => row !== lower[number]);
  if (level < 0 || !lower[level]) return null;
  return rows.indexOf(upper[level]) > rows.indexOf(lower[level]) ? [upper[level], lower[level]] : null;
}

function countCells(leaves) {
  const place = new Map(leaves.map((row, number) => [row, number]));
  const placeOfRow = rows.map((row) => place.get(lineOf(row).find((each) => place.has(each))));
  const cells = leaves.map(() => new Map());
  for (const { source, target } of includes) {
    const [y, x] = [placeOfRow[source.row], placeOfRow[target.row]];
    if (x !== undefined && y !== undefined) cells[y].set(x, (cells[y].get(x) ?? 0) + 1);
  }
  return cells;
}

function rowLabel(row, number, open) {
  const toggled = new Set(open);
  if (!toggled.delete(row)) toggled.add(row);
  const onclick = () => (location.hash = address("matrix", { open: openState(toggled) }));
  const text = h("span", { class: "text" }, row.label);
  return h(
    "div",
    { class: "label", title: `${row.id}: ${counted(row.files, "file")}`, style: { "--depth": row.depth } },
    row.children.length
      ? h("button", { type: "button", "aria-expanded": String(open.has(row)), "data-row": row.id, onclick }, text)
      : text,
    number !== null && h("span", { class: "number" }, String(number + 1)),
  );
}

function matrixCell(source, target, x, y, count, open) {
  const kind = x === y ? "own" : x < y ? "upward" : `shade-${Math.min(3, Math.floor(Math.log(count) / Math.log(5)))}`;
  const said = `${source.id} includes ${target.id}: ${counted(count, "include")}${x < y ? ", closing a cycle" : ""}`;
  return h(
    "a",
    {
      class: `cell ${kind}`,
      href: address("matrix", { open, from: source.id, to: target.id }),
      title: said,
      "aria-label": said,
      "data-x": x,
      "data-y": y,
      tabindex: -1,
      style: { "--x": x },
    },
    count < 1000 ? String(count) : `${Math.round(count / 1000)}k`,
  );
}

function drawMatrix(open, written) {
  const shown = rows.filter((row) => lineOf(row.parent).every((each) => open.has(each)));
  const leaves = shown.filter((row) => !open.has(row) || !row.children.length);
  const cells = countCells(leaves);
  const columns = leaves.map((row, x) =>
    h(
      "div",
      { class: "column", title: row.id },
      h("span", { class: "text" }, row.short),
      h("span", { class: "number" }, String(x + 1)),
    ),
  );
  const lines = shown.map((row) => {
    const y = leaves.indexOf(row);
    if (y < 0) return h("div", { class: "line branch" }, rowLabel(row, null, open));
    const filled = [...cells[y]].sort(([a], [b]) => a - b);
    const links = filled.map(([x, count]) => matrixCell(row, leaves[x], x, y, count, written));
    return h(
      "div",
      { class: "line" },
      rowLabel(row, y, open),
      h("div", { class: "cells", style: { "--y": y } }, links),
    );
  });
  const corner = h("div", { class: "corner" }, h("span", {}, "Each row includes the columns →"));
  const grid = replace(byId("matrix-grid"), h("div", { class: "columns" }, corner, columns), lines);
  grid.style.setProperty("--size", leaves.length);
  grid.querySelector(".cell")?.setAttribute("tabindex", 0);
  return leaves;
}

function matrixPanel(source, target) {
  const held = (row) => new Set(files.filter((file) => holds(row, file)));
  const [sources, targets] = [held(source), held(target)];
  const edges = includes.filter((edge) => sources.has(edge.source) && targets.has(edge.target));
  const cycle = edges.length ? cycleClosedBy(source, target) : null;
  return [
    pairHeading(source.id, target.id),
    h("p", { class: "quiet" }, `${counted(edges.length, "include")}, by the file that is included.`),
    cycle &&
      h("p", { class: "notice" }, `These point up, and close a cycle through ${cycle[0].id} and ${cycle[1].id}.`),
    includesBehind(edges, source.id.replace(/\*$/, "")),
  ];
}

function markCell(cell) {
  const grid = byId("matrix-grid");
  for (const each of grid.querySelectorAll(".marked")) each.classList.remove("marked");
  cell?.closest(".line").classList.add("marked");
  grid.querySelectorAll(".column")[cell?.dataset.x]?.classList.add("marked");
}

function moveInMatrix(event) {
  const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  if (!step || event.altKey || !event.target.matches(".cell")) return;
  event.preventDefault();
  let [best, least] = [null, Infinity];
  for (const cell of byId("matrix-grid").querySelectorAll(".cell")) {
    const [dx, dy] = [cell.dataset.x - event.target.dataset.x, cell.dataset.y - event.target.dataset.y];
    const ahead = dx * step[0] + dy * step[1];
    const cost = step[0] ? (dy ? Infinity : ahead) : ahead * rows.length + Math.abs(dx);
    if (ahead > 0 && cost < least) [best, least] = [cell, cost];
  }
  best?.focus();
}

function matrixView() {
  const [grid, panel] = [byId("matrix-grid"), byId("matrix-panel")];
  if (!grid) return () => {};
  const help = [...panel.childNodes];
  let drawn = null;
  let leaves = [];
  grid.addEventListener("keydown", moveInMatrix);
  grid.addEventListener("mouseover", (event) => markCell(event.target.closest(".cell")));
  grid.addEventListener("mouseleave", () => markCell(grid.querySelector("[aria-current]")));
  grid.addEventListener("focusin", ({ target }) => {
    if (!target.matches(".cell")) return;
    grid.querySelector('.cell[tabindex="0"]').tabIndex = -1; // The matrix is one stop for Tab; arrows move in it.
    target.tabIndex = 0;
    markCell(target);
  });
  return (state) => {
    const written = state.getAll("open");
    if (drawn !== JSON.stringify(written)) {
      const focused = document.activeElement.dataset.row;
      drawn = JSON.stringify(written);
      leaves = drawMatrix(openRowsOf(state), written);
      [...grid.querySelectorAll("[data-row]")].find((button) => button.dataset.row === focused)?.focus();
    }
    const [source, target] = [rowNamed(state.get("from")), rowNamed(state.get("to"))];
    const cell = grid.querySelector(`[data-y="${leaves.indexOf(source)}"][data-x="${leaves.indexOf(target)}"]`);
    grid.querySelector("[aria-current]")?.removeAttribute("aria-current");
    cell?.setAttribute("aria-current", "true");
    cell?.scrollIntoView({ block: "nearest", inline: "nearest" });
    markCell(cell);
    replace(panel, source && target ? matrixPanel(source, target) : help);
    if (source && target) revealPanel(panel);
  };
}
