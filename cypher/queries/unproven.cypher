// Where does the tree show that one file reaches another, but not how?
MATCH (upper:File {tree: $tree})-[edge:ALSO_REACHES]->(lower:File)
RETURN upper.path AS source, lower.path AS target, edge.maybe_direct AS maybe_direct
ORDER BY source, target, maybe_direct
