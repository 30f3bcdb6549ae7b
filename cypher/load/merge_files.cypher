// How does a later load add a file?
UNWIND $rows AS row
MERGE (file:File {id: $prefix + row[0]})
SET file.tree = $tree, file += row[1]
RETURN collect(id(file))
