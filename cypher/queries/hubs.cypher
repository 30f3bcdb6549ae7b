// Which headers do the most files depend on?
// $limit NUMBER = 20: how many rows
MATCH (header:File {tree: $tree, kind: 'header'})
WHERE header.dependents > 0
RETURN header.path AS path, header.dependents AS dependents, header.fan_in AS fan_in
ORDER BY dependents DESC, fan_in DESC, path
LIMIT $limit
