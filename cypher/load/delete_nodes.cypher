// How do nodes go? With the relationships that they still have, which are users' own.
UNWIND $rows AS element
MATCH (node) WHERE elementId(node) = element AND node.tree = $tree
DETACH DELETE node
