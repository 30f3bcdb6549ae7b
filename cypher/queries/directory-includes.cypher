// Which includes lie behind a dependency of one directory on another?
// $from DIRECTORY: the including directory
// $to DIRECTORY: the included directory
// These are the files right in the two directories: the rows add up to the edge's `direct`.
MATCH (:Directory {id: $tree + ':' + $from})-[:CONTAINS]->(includer:File)-[:INCLUDES]->(included:File)
MATCH (:Directory {id: $tree + ':' + $to})-[:CONTAINS]->(included)
RETURN includer.path AS source, included.path AS target
ORDER BY source, target
