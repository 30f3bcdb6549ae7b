// What does a file pull in, directly or not?
// Here `*` alone would follow every walk; SHORTEST visits each file once.
MATCH (file:File {id: $tree + ':' + $file})-[:INCLUDES|ALSO_REACHES* SHORTEST]->(reached:File)
WHERE reached.id <> file.id
RETURN reached.path AS path, reached.external AS external
ORDER BY external, path
