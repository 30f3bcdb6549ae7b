// Which edges that leave these nodes are doxymap's? They go first, so that what remains can be counted as users'.
UNWIND $rows AS row
MATCH (source) WHERE id(source) = row AND source.tree = $tree
MATCH (source)-[edge:«types»]->(target:«labels») WHERE target.tree = $tree
DELETE edge
