// Which headers do the most source files reach, and so suit a precompiled header?
// $limit NUMBER = 20: how many rows
// DISTINCT on both sides of `*` makes Neo4j search breadth first, once from each start, and not list every path.
MATCH (source:File {tree: $tree, kind: 'source'})
WITH DISTINCT source
MATCH (source)-[:INCLUDES|ALSO_REACHES*]->(header)
WITH DISTINCT source, header
WITH header, count(*) AS sources
WHERE header.kind = 'header'
RETURN header.path AS path, header.external AS external, sources
ORDER BY sources DESC, path, external
LIMIT $limit
