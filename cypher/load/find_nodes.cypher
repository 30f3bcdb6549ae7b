// Which nodes does a tree own? A user's node with another label is never among them, whatever its `tree` says.
MATCH (node:File|Directory) WHERE node.tree = $tree
RETURN collect([id(node), node:File, node.id])
