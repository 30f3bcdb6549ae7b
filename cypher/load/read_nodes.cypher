// What are a tree's nodes of one label? All in one record, since the driver is slow per record.
MATCH (node:«label») WHERE node.id STARTS WITH $prefix AND node.tree = $tree
RETURN collect([id(node), node.id, «columns»])
