// Which external headers do the most source files reach, and so suit a precompiled header?
// Here `*` alone would follow every walk; SHORTEST visits each file once.
MATCH (header:File {tree: $tree, external: true})<-[:INCLUDES|ALSO_REACHES* SHORTEST]-(:File {kind: 'source'})
RETURN header.path AS path, count(*) AS sources
ORDER BY sources DESC, path
LIMIT $limit
