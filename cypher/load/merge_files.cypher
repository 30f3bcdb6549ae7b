// How is a file added or changed? Only the given properties are set, so those that users added stay.
UNWIND $rows AS row
MERGE (file:File {id: $prefix + row[0]})
SET file.tree = $tree, file += row[1]
RETURN collect(elementId(file))
