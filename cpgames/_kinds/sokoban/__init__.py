"""Sokoban: push every box onto a goal. After an idea for the game Mindbender."""
