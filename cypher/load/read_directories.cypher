// What are a tree's directories, and on which does each depend?
MATCH (directory:Directory) WHERE directory.id STARTS WITH $prefix AND directory.tree = $tree
RETURN collect([
    elementId(directory), directory.id,
    [directory.path, directory.name, directory.resolved],
    [(directory)-[edge:DEPENDS_ON]->(target) | [elementId(target), edge.weight, edge.direct, edge.drawn]]
])
