// What do a tree's directories contain?
MATCH (source:Directory) WHERE source.id STARTS WITH $prefix AND source.tree = $tree
MATCH (source)-[:CONTAINS]->(target)
RETURN collect(id(source)), collect(id(target))
