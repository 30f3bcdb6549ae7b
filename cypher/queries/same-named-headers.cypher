// Which headers share their name with another?
MATCH (header:File {tree: $tree, kind: 'header', external: false})
WITH header.name AS name, count(*) AS namesakes
WHERE namesakes > 1
MATCH (header:File {tree: $tree, kind: 'header', external: false, name: name})
RETURN name, header.path AS path, header.fan_in AS fan_in
ORDER BY name, path, fan_in
