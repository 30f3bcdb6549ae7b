// What goes with a dropped tree's own node? All that users added to it. The lease stays until it is released.
MATCH (tree:Tree {name: $tree})
SET tree = tree {.name, .format, ._lease, ._lease_until, ._committing_until}
WITH tree
MATCH (tree)-[added]-()
DELETE added
