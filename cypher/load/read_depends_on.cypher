// On which directories do those of a tree depend?
MATCH (source:Directory) WHERE source.id STARTS WITH $prefix AND source.tree = $tree
MATCH (source)-[edge:DEPENDS_ON]->(target)
RETURN collect(id(source)), collect(id(target)),
       collect(coalesce(edge.weight, '')), collect(coalesce(edge.direct, '')), collect(coalesce(edge.drawn, ''))
