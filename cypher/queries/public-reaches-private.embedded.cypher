// Which public headers reach a private file?
// Here `*` alone would follow every walk; SHORTEST visits each file once.
MATCH (header:File {tree: $tree, kind: 'header', resolved: true})
WHERE (header.path STARTS WITH ($public + '/') OR $public = '.')
  AND NOT ((header.path STARTS WITH ($private + '/') OR $private = '.')
           AND (($private + '/') STARTS WITH ($public + '/') OR $public = '.'))
MATCH (header)-[:INCLUDES|ALSO_REACHES* SHORTEST]->(hidden:File {resolved: true})
WHERE (hidden.path STARTS WITH ($private + '/') OR $private = '.')
  AND NOT (hidden.path STARTS WITH ($public + '/') AND ($public STARTS WITH ($private + '/') OR $private = '.'))
RETURN header.path AS source, hidden.path AS target
ORDER BY source, target
