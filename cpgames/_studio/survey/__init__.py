"""What a board and its equipment have to offer."""
