// Where does an external header enter, and how many files get it from there?
// $file FILE: the external header, such as <regex>
MATCH (entry:File)-[:INCLUDES]->(:File {id: $tree + ':' + $file})
RETURN entry.path AS path, entry.kind AS kind, entry.dependents AS dependents
ORDER BY dependents DESC, path
