// Which classes get one ancestor through more than one of their bases?
// Whether a base is virtual, no page says.
MATCH (class:Class {tree: $tree})-[:INHERITS]->(base:Class)-[:INHERITS*0..]->(ancestor:Class)
WITH class, ancestor, count(DISTINCT base) AS bases
WHERE bases > 1
RETURN class.name AS name, ancestor.name AS ancestor, bases
ORDER BY name, ancestor
