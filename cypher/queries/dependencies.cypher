// What does a file pull in, directly or not?
// $file FILE: the including file
MATCH (file:File {id: $tree + ':' + $file})-[:INCLUDES|ALSO_REACHES*]->(reached:File)
WITH DISTINCT file, reached
WHERE reached.id <> file.id
RETURN reached.path AS path, reached.external AS external
ORDER BY external, path
