"""What Simon, Snake and Sokoban share: a solution is a plan, a string of moves through doors."""
