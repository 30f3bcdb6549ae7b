// Which functions call themselves, directly or through others?
MATCH (recursive:Function {tree: $tree})
WHERE recursive.cycle IS NOT NULL
RETURN recursive.cycle AS cycle, recursive.name AS name, recursive.signature AS signature
ORDER BY cycle, name, signature
