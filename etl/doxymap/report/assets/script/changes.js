// What differs from the tree given with --against.

const CHANGE_TITLES = {
  cycle: "File cycles",
  dependency: "Directory dependencies",
  file: "Files",
  include: "Includes",
  external: "External includes",
  "may-include": "Conditional or ambiguous includes",
};

function changesView() {
  if (!data.changes) return null;
  const byPath = grouped(files, (file) => (file.external ? `<${file.path}>` : file.path));
  const named = (kind, path) => {
    const found = kind === "dependency" ? [] : (byPath.get(path) ?? []);
    if (found.length === 1) return fileLink(found[0]);
    return h("span", { class: "path" }, pathText(kind === "dependency" ? directoryName(path) : path));
  };
  const side = (title, sign, kind, changes) =>
    h(
      "div",
      { class: title.toLowerCase() },
      heading("h4", title, changes.length),
      changes.length
        ? longList(
            changes,
            ([, , source, target]) => [
              h("span", { class: "sign", "aria-hidden": "true" }, sign),
              h(
                "span",
                {},
                named(kind, source),
                target && [
                  h("span", { class: "quiet" }, " → "),
                  named(kind, kind === "external" ? `<${target}>` : target),
                ],
              ),
            ],
            { first: 10 },
          )
        : empty("None."),
    );
  const card = ([kind, title]) => {
    const of = (change) => data.changes.filter((row) => row[0] === change && row[1] === kind);
    const [added, removed] = [of("added"), of("removed")];
    return (
      added.length + removed.length > 0 &&
      h(
        "section",
        { class: "card", "data-kind": kind },
        h("h3", {}, title),
        h("div", { class: "halves" }, side("Added", "+", kind, added), side("Removed", "−", kind, removed)),
      )
    );
  };
  return () => {
    const list = byId("change-list");
    if (!list.children.length)
      replace(list, data.changes.length ? Object.entries(CHANGE_TITLES).map(card) : empty("Nothing changed."));
  };
}
