// How do the directories of a new tree get in?
UNWIND $rows AS row
CREATE (directory:Directory {id: $prefix + row[0], tree: $tree, path: row[1], name: row[2], resolved: row[3]})
RETURN collect(id(directory))
