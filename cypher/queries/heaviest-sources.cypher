// Which source files pull in the most project files?
// $limit NUMBER = 20: how many rows
MATCH (source:File {tree: $tree, kind: 'source', external: false})
RETURN source.path AS path, source.dependencies AS dependencies, source.fan_out AS fan_out
ORDER BY dependencies DESC, fan_out DESC, path
LIMIT $limit
