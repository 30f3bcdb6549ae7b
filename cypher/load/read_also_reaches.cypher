// Which ALSO_REACHES edges leave a tree's files?
MATCH (source:File) WHERE source.id STARTS WITH $prefix AND source.tree = $tree
MATCH (source)-[edge:ALSO_REACHES]->(target)
RETURN collect(id(source)), collect(id(target)), collect(coalesce(edge.maybe_direct, ''))
