// Which classes have the longest chain of bases?
// $limit NUMBER = 20: how many rows
MATCH chain = (class:Class {tree: $tree, external: false})-[:INHERITS*]->(:Class)
WITH class, max(length(chain)) AS depth
RETURN class.name AS name, depth
ORDER BY depth DESC, name
LIMIT $limit
