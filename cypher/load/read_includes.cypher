// Which includes leave a tree's files? As parallel lists, which a null would put out of step.
MATCH (source:File) WHERE source.id STARTS WITH $prefix AND source.tree = $tree
MATCH (source)-[edge:INCLUDES]->(target)
RETURN collect(id(source)), collect(id(target)), collect(coalesce(edge.evidence, ''))
