// Which functions do the most others call directly?
// $limit NUMBER = 20: how many rows
MATCH (caller:Function)-[:CALLS]->(called:Function {tree: $tree})
WHERE caller <> called
WITH called, count(*) AS callers
RETURN called.name AS name, called.signature AS signature, callers
ORDER BY callers DESC, name, signature
LIMIT $limit
