// How is a directory added or changed? Only the given properties are set, so those that users added stay.
UNWIND $rows AS row
MERGE (directory:Directory {id: $prefix + row[0]})
SET directory.tree = $tree, directory += row[1]
RETURN collect(elementId(directory))
