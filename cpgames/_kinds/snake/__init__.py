"""Snake: eat every apple. After an idea for the game Mindbender."""
