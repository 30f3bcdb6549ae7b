// The file explorer: search, a file's neighbours, its impact, and the chain to another file.

function edgeTag(edge) {
  if (edge.doubt) return tag(edge.doubt, "warn", edge.condition ? `Only if ${edge.condition}` : "The include path decides");
  const fromItsLine = ["page", "listing"].includes(edge.evidence);
  if (edge.proven) return !fromItsLine && tag(edge.evidence, "", "The evidence for this include");
  return tag(edge.maybeDirect ? "maybe direct" : "indirect", "warn", "A map shows it, and no stored chain proves how");
}

function neighbours(id, title, edges, end, none) {
  const sorted = [...edges].sort((a, b) => b.proven - a.proven || a[end].external - b[end].external);
  return h(
    "section",
    { class: "card", id },
    heading("h3", title, edges.filter((edge) => edge.proven).length),
    edges.length
      ? longList(sorted, (edge) => [h("span", {}, fileLink(edge[end])), edgeTag(edge)], { first: 10 })
      : empty(none),
  );
}

function chainSteps(file, other) {
  if (file === other) return empty("That is this file.");
  const forward = chainBetween(file, other);
  const chain = forward ?? chainBetween(other, file);
  if (!chain) return empty(`Neither reaches the other${data.partial ? ", as far as this partial tree shows" : ""}.`);
  const step = (each, edge) =>
    h("li", { class: edge && !edge.proven && "unproven" }, fileLink(each), edge && [" ", edgeTag(edge)]);
  const length = counted(chain.length, "step");
  return [
    h("p", { class: "quiet" }, `${forward ? "From" : "To"} this file in ${length}. Each one leads to the next.`),
    h(
      "ol",
      { class: "chain" },
      step(chain[0].source, null),
      chain.map((edge) => step(edge.target, edge)),
    ),
  ];
}

/** Down and Up move between a search box and its results; Enter in the box opens the first. */
function steerResults(input, results) {
  const onkeydown = (event) => {
    const stops = [input, ...results.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.indexOf(event.target) + step]?.focus();
    else if (event.key === "Enter" && event.target === input) stops[1]?.click();
    else return;
    event.preventDefault();
  };
  for (const element of [input, results]) element.addEventListener("keydown", onkeydown);
}

function chainCard(file, other) {
  const results = h("div", { class: "suggestions" });
  const suggestion = (each) =>
    h("a", { class: "path", href: address("files", { file: file.key, to: each.key }) }, fileText(each));
  const oninput = ({ target: { value } }) => {
    const found = search(value).filter((each) => each !== file);
    replace(
      results,
      value.trim() && (found.length ? longList(found, suggestion, { first: 6 }) : empty("No file matches.")),
    );
  };
  const input = h("input", {
    type: "search",
    id: "chain-search",
    placeholder: "Name the other file",
    autocomplete: "off",
    spellcheck: "false",
    oninput,
  });
  steerResults(input, results);
  return h(
    "section",
    { class: "card", id: "chain", tabindex: -1 },
    h("h3", {}, h("label", { for: "chain-search" }, "Chain to another file")),
    input,
    results,
    other && chainSteps(file, other),
  );
}

function impactCard(file, reached) {
  const proven = walk(file, "in", (edge) => edge.proven);
  const all = [...reached].slice(1).map(([each, found]) => [each, proven.get(each) ?? found]);
  const list = h("div");
  const render = ([each]) => [
    h("span", {}, fileLink(each)),
    h("a", { class: "count", href: address("files", { file: file.key, to: each.key }) }, "chain"),
  ];
  const ring = ([distance, members]) =>
    h(
      "details",
      { open: members.length <= 5 && distance <= 3 },
      h(
        "summary",
        {},
        h("b", {}, `${counted(distance, "step")} away`),
        h("span", { class: "count" }, counted(members.length, "file")),
      ),
      h(
        "div",
        {},
        longList(
          members.sort(([a], [b]) => (a.path < b.path ? -1 : 1)),
          render,
          { first: 20 },
        ),
      ),
    );
  const show = (sourcesOnly) => {
    const kept = all.filter(([each]) => !sourcesOnly || each.kind === "source");
    const rings = [...grouped(kept, ([, { distance }]) => distance)].sort(([a], [b]) => a - b);
    replace(list, kept.length ? rings.map(ring) : empty("Nothing is known to reach it."));
  };
  show(false);
  const box = h("input", { type: "checkbox", onchange: () => show(box.checked) });
  const unproven = proven.size < reached.size;
  return h(
    "section",
    { class: "card", id: "impact" },
    h(
      "header",
      {},
      heading("h3", "Impact", all.length),
      all.some(([each]) => each.kind === "source") && h("label", {}, box, " Sources only"),
    ),
    h("p", { class: "quiet" }, "Every file that reaches this one."),
    unproven && h("p", { class: "notice" }, "Some reach it only by a route that the tree does not show in full."),
    list,
  );
}

function filePage(file, other) {
  const reached = walk(file, "in");
  const rebuilt = [...reached.keys()].filter((each) => each.kind === "source").length;
  const tile = (number, text) => h("div", {}, h("dd", {}, figure(number)), h("dt", {}, text));
  const docs =
    data.docs &&
    file.page &&
    h("a", { class: "button", href: data.docs + file.page, rel: "noreferrer" }, "Doxygen page ↗");
  return [
    h("a", { class: "back", href: "#files" }, "← All files"),
    h(
      "header",
      { class: "file-title" },
      h("h2", { class: "path", tabindex: -1 }, fileText(file)),
      file.external ? tag("external") : tag(file.kind),
      !file.external && !file.resolved && tag("path unknown", "", "Known only from a link"),
      file.cycle && tag("in a cycle", "warn"),
      docs,
    ),
    h(
      "dl",
      { class: "tiles small" },
      tile(reached.size - 1, "Files that reach it"),
      files.some((each) => each.kind === "source") && tile(rebuilt, "Sources that a change rebuilds"),
      !file.external && tile(file.dependencies, "Project files that it pulls in"),
    ),
    h(
      "div",
      { class: "halves" },
      neighbours("includers", "Included by", file.in, "source", "No file is known to include it."),
      neighbours(
        "includes",
        "Includes",
        file.out,
        "target",
        file.external ? "It is outside the tree." : "No include is known.",
      ),
      impactCard(file, reached),
      chainCard(file, other),
    ),
  ];
}

function filesView() {
  const [input, results, page] = [byId("search"), byId("results"), byId("file")];
  const help = [...page.childNodes];
  let [shown, listed] = [null, null];
  const result = (file) =>
    h(
      "a",
      { href: address("files", { file: file.key }), "data-key": file.key, "aria-current": file === shown && "true" },
      h("span", { class: "name" }, file.external ? `<${file.path}>` : file.path.split("/").at(-1)),
      h(
        "span",
        { class: "folder" },
        file.external ? "external" : file.resolved ? file.path.replace(/[^/]*$/, "") : "path unknown",
      ),
      h(
        "span",
        { class: "count", title: "Files that include it" },
        figure(file.in.filter((edge) => edge.proven).length),
      ),
    );
  const list = () => {
    if (listed === input.value) return;
    listed = input.value;
    const found = search(listed);
    byId("found").textContent = listed.trim() ? counted(found.length, "match", "matches") : "Most included first";
    replace(results, longList(found, result, { kind: "results" })).scrollTop = 0;
  };
  input.addEventListener("input", () => {
    list();
    if (!shown) history.replaceState(null, "", address("files", { search: input.value || null }));
  });
  steerResults(input, results);

  return (state) => {
    const [before, inPage] = [shown, page.contains(document.activeElement)];
    const [key, otherKey] = [state.get("file"), state.get("to")];
    const unknown = [key, otherKey].find((each) => each !== null && !fileByKey.has(each));
    shown = fileByKey.get(key) ?? null;
    if (state.has("search")) input.value = state.get("search");
    list();
    for (const link of results.querySelectorAll("a")) link.ariaCurrent = link.dataset.key === key ? "true" : null;
    byId("files").classList.toggle("reading", key !== null);
    replace(
      page,
      unknown !== undefined && h("p", { class: "notice" }, `This tree has no file ${unknown}.`),
      shown ? filePage(shown, fileByKey.get(otherKey)) : help,
    );
    if (shown && fileByKey.has(otherKey)) {
      byId("chain").focus({ preventScroll: true });
      byId("chain").scrollIntoView({ block: "nearest" });
    } else if (shown !== before) {
      scrollTo(0, 0);
      if (inPage) page.querySelector("h2")?.focus({ preventScroll: true });
    }
  };
}
