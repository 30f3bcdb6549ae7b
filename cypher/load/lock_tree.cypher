// Who holds this tree? Setting a property and removing it takes the node's write lock before anything is read.
// A Tree that has no state yet only carries a lease.
MERGE (tree:Tree {name: $tree}) ON CREATE SET tree.format = $format
SET tree._locked = true REMOVE tree._locked
RETURN properties(tree), datetime.realtime().epochMillis
