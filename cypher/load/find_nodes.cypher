// Which nodes of one label does a tree own? A user's node with another label is never among them.
MATCH (node:«label») WHERE node.tree = $tree
RETURN collect([id(node), node.id])
