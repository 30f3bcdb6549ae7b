// How does a later load add a directory?
UNWIND $rows AS row
MERGE (directory:Directory {id: $prefix + row[0]})
SET directory.tree = $tree, directory += row[1]
RETURN collect(id(directory))
