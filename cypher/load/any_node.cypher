// Does someone's node of this label already name the tree?
RETURN EXISTS { MATCH (node:«label») WHERE node.tree = $tree }
