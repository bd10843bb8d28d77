"""From a network's scores to a sound structure: a tree, cases, roles and spans."""
