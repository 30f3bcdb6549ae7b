// Which system and third-party headers are used, and by how many files?
// Every path is an external header's.
MATCH (:File)-[:INCLUDES]->(header:File {tree: $tree, external: true})
RETURN header.path AS path, count(*) AS includers
ORDER BY includers DESC, path
