// What can a FILE parameter name?
MATCH (f:File {tree: $tree})
RETURN f.id AS id, f.path AS path, f.name AS name, f.resolved AS resolved, f.external AS external
