// Which external headers do the most source files reach, and so suit a precompiled header?
// $limit NUMBER = 20: how many rows
// Every path is an external header's.
// A project header that changes would rebuild all that uses the precompiled one. The query `hubs` ranks those.
// DISTINCT on both sides of `*` makes the store search breadth first, once from each start, and not list every path.
MATCH (header:File {tree: $tree, external: true})
WITH DISTINCT header
MATCH (header)<-[:INCLUDES|ALSO_REACHES*]-(above)
WITH DISTINCT header, above
WITH header, count(CASE WHEN above.kind = 'source' THEN 1 END) AS sources
WHERE sources > 0
RETURN header.path AS path, sources
ORDER BY sources DESC, path
LIMIT $limit
