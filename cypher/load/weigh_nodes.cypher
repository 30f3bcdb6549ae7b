// Which nodes does a tree own, and how many relationships leave each?
MATCH (node:«labels») WHERE node.tree = $tree
RETURN collect([id(node), COUNT { (node)-->() }])
