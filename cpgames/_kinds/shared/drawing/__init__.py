"""What the pictures of the kinds share."""
