// How coupled is each directory, and how unstable?
// `afferent` directories include from it, and it includes from `efferent` ones. Instability is the second's share.
MATCH (directory:Directory {tree: $tree})
WITH directory,
     COUNT { MATCH (directory)<-[inward:DEPENDS_ON]-(:Directory) WHERE inward.direct > 0 } AS afferent,
     COUNT { MATCH (directory)-[outward:DEPENDS_ON]->(:Directory) WHERE outward.direct > 0 } AS efferent
WHERE afferent + efferent > 0
RETURN directory.path AS path, afferent, efferent,
       floor(100.0 * efferent / (afferent + efferent) + 0.5) / 100 AS instability
ORDER BY afferent + efferent DESC, path
