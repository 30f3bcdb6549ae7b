// What can a DIRECTORY parameter name?
MATCH (d:Directory {tree: $tree})
RETURN d.id AS id, d.path AS path, d.name AS name, d.resolved AS resolved, false AS external
