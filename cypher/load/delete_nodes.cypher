// How do nodes go? With the relationships that they still have, which are users' own.
UNWIND $rows AS row
MATCH (node) WHERE id(node) = row AND node.tree = $tree
DETACH DELETE node
