// Which project files must move with a directory, if it becomes a library of its own?
// Here `*` alone would follow every walk; SHORTEST visits each file once.
MATCH (inside:File {tree: $tree, resolved: true})
WHERE inside.path STARTS WITH ($directory + '/') OR $directory = '.'
MATCH (inside)-[:INCLUDES|ALSO_REACHES* SHORTEST]->(needed:File)
WHERE NOT needed.external AND NOT (needed.resolved AND (needed.path STARTS WITH ($directory + '/') OR $directory = '.'))
WITH needed, count(*) AS needed_by
RETURN needed.path AS path, needed_by
ORDER BY needed_by DESC, path
