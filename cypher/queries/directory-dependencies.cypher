// Which directories include from which, and how often?
MATCH (user:Directory {tree: $tree})-[edge:DEPENDS_ON]->(used:Directory)
WHERE edge.direct > 0
RETURN user.path AS source, used.path AS target, edge.direct AS includes
ORDER BY includes DESC, source, target
