// How does a later load add a node?
UNWIND $rows AS row
MERGE (node:«label» {id: $prefix + row[0]})
SET node += {tree: $tree, «values»}
RETURN collect(id(node))
