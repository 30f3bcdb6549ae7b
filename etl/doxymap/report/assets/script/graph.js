// The tree's files and edges, and the walks over them. `page_data.py` writes what is read here.

const data = JSON.parse(byId("data").textContent);

const files = data.files.map((row) => {
  const file = Object.fromEntries(data.file_columns.map((column, number) => [column, row[number]]));
  file.key ??= file.path;
  return Object.assign(file, {
    searched: (file.external ? `<${file.path}>` : file.path).toLowerCase(),
    out: [],
    in: [],
  });
});
const fileByKey = new Map(files.map((file) => [file.key, file]));

function connect(source, target, facts) {
  const edge = { source: files[source], target: files[target], ...facts };
  edge.source.out.push(edge);
  edge.target.in.push(edge);
  return edge;
}

const includes = data.includes.map(([source, target, kind]) =>
  connect(source, target, { proven: true, evidence: data.evidence[kind] }),
);
for (const [source, target, maybeDirect] of data.also_reaches) connect(source, target, { proven: false, maybeDirect });
for (const [source, target, doubt, condition] of data.may_include) {
  connect(source, target, { proven: false, doubt, condition });
}

/** Breadth first. Maps each file reached to its distance and the edge that led there. */
function walk(start, direction, follows = () => true) {
  const reached = new Map([[start, { distance: 0, edge: null }]]);
  for (const [file, { distance }] of reached) {
    for (const edge of file[direction]) {
      const next = direction === "out" ? edge.target : edge.source;
      if (!reached.has(next) && follows(edge)) reached.set(next, { distance: distance + 1, edge });
    }
  }
  return reached;
}

/** The edges of a shortest chain, of proven includes where there is one; null where none leads there. */
function chainBetween(source, target) {
  const attempts = [(edge) => edge.proven, (edge) => !edge.doubt, () => true];
  const reached = attempts.map((follows) => walk(source, "out", follows)).find((each) => each.has(target));
  if (!reached) return null;
  const chain = [];
  for (let { edge } = reached.get(target); edge; { edge } = reached.get(edge.source)) chain.push(edge);
  return chain.reverse();
}

/** Files whose path holds every word. Matches in the name come first, then the most included. */
function search(text) {
  const words = text.toLowerCase().replaceAll("\\", "/").split(/\s+/).filter(Boolean);
  const last = words.at(-1) ?? "";
  const rank = (file) => {
    const name = file.path.slice(file.path.lastIndexOf("/") + 1).toLowerCase();
    if (!last) return file.external ? 1 : 0;
    if (name === last || file.searched === last || file.searched.endsWith(`/${last}`)) return 0;
    return name.startsWith(last) ? 1 : name.includes(last) ? 2 : 3;
  };
  return files
    .filter((file) => words.every((word) => file.searched.includes(word)))
    .map((file) => [rank(file), file])
    .sort(([rankA, a], [rankB, b]) => rankA - rankB || b.in.length - a.in.length)
    .map(([, file]) => file);
}
