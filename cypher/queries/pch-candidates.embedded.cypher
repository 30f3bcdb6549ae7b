// Which headers do the most source files reach, and so suit a precompiled header?
// Here `*` alone would follow every walk; SHORTEST visits each file once.
MATCH (source:File {tree: $tree, kind: 'source'})-[:INCLUDES|ALSO_REACHES* SHORTEST]->(header:File)
WITH header, count(*) AS sources
WHERE header.kind = 'header'
RETURN header.path AS path, header.external AS external, sources
ORDER BY sources DESC, path, external
LIMIT $limit
