// What does each of a tree's directories contain?
MATCH (directory:Directory) WHERE directory.id STARTS WITH $prefix AND directory.tree = $tree
RETURN collect([elementId(directory), [(directory)-[:CONTAINS]->(child) | elementId(child)]])
