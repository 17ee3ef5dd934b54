"""City Maze: lay arrows so that the routes reach their destinations. After the puzzle by Raf Peeters."""
