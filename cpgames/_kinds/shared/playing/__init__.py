"""The two ways of playing in a book: laying pieces on a board, and walking through rooms."""
