// Does the tree have any MAY_INCLUDE?
MATCH (:File {tree: $tree})-[:MAY_INCLUDE]->(:File)
RETURN 1 AS found
LIMIT 1
