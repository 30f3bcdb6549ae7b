// How does a job let go of a tree? A Tree that only carried the lease goes with it.
MATCH (tree:Tree {name: $tree})
SET tree._locked = true REMOVE tree._locked
WITH tree WHERE tree._lease = $holder
REMOVE tree._lease, tree._lease_until, tree._mark
WITH tree WHERE tree.state IS NULL
DETACH DELETE tree
