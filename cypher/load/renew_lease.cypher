// Is the lease still $holder's? Then extend it and set $properties. The write lock keeps the answer true until commit.
MATCH (tree:Tree {name: $tree})
SET tree._locked = true REMOVE tree._locked
WITH tree WHERE coalesce(tree._lease, '') = $holder
SET tree._lease_until = datetime.realtime().epochMillis + $milliseconds, tree += $properties
RETURN datetime.realtime().epochMillis
