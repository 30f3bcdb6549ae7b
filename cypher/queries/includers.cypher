// Which files include a file directly?
// $file FILE: the included file
MATCH (includer:File)-[edge:INCLUDES]->(:File {id: $tree + ':' + $file})
RETURN includer.path AS path, includer.kind AS kind, edge.evidence AS evidence
ORDER BY path, evidence
