"""What several kinds use: geometry, maps of rooms, plans, drawing and play."""
