// Which files are in an include cycle?
MATCH (file:File {tree: $tree})
WHERE file.cycle IS NOT NULL
RETURN file.cycle AS cycle, file.path AS path
ORDER BY cycle, path
