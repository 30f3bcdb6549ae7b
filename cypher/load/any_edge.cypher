// Does someone's relationship of this type already join two of the tree's nodes?
RETURN EXISTS { MATCH (source:«source»)-[:«type»]->(target:«target») WHERE source.tree = $tree AND target.tree = $tree }
