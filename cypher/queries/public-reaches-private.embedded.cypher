// Which public headers reach a private file?
// Here `*` alone would follow every walk; SHORTEST visits each file once.
WITH CASE WHEN $public = '.' THEN '' ELSE $public + '/' END AS public,
     CASE WHEN $private = '.' THEN '' ELSE $private + '/' END AS private
MATCH (header:File {tree: $tree, kind: 'header', resolved: true})
WHERE header.path STARTS WITH public AND NOT (header.path STARTS WITH private AND private STARTS WITH public)
MATCH (header)-[:INCLUDES|ALSO_REACHES* SHORTEST]->(hidden:File)
WITH DISTINCT public, private, header, hidden
WHERE hidden.resolved AND hidden.path STARTS WITH private AND NOT (hidden.path STARTS WITH public AND public STARTS WITH private)
RETURN header.path AS source, hidden.path AS target
ORDER BY source, target
