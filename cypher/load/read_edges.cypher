// Which edges of one type leave a tree's nodes? As parallel lists. `collect` drops a null, so NaN stands for one.
MATCH (source:«source») WHERE source.id STARTS WITH $prefix AND source.tree = $tree
MATCH (source)-[edge:«type»]->(target)
RETURN «columns»
