"""Simon: walk a sequence of colours. After an idea for the game Mindbender."""
