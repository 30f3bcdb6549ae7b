// Which of this job's transactions was the last to commit?
MATCH (tree:Tree {name: $tree})
RETURN tree._mark
