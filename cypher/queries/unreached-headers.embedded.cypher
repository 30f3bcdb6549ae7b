// Which headers does no source file reach?
// Here `*` alone would follow every walk; SHORTEST visits each file once.
MATCH (header:File {tree: $tree, kind: 'header', external: false})
WHERE NOT EXISTS { MATCH (header)<-[:INCLUDES]-(:File {kind: 'source'}) }
OPTIONAL MATCH (header)<-[:INCLUDES|ALSO_REACHES|MAY_INCLUDE* SHORTEST]-(source:File {kind: 'source'})
WITH header, count(DISTINCT source) AS sources
WHERE sources = 0
RETURN header.path AS path, header.fan_in AS fan_in
ORDER BY path, fan_in
