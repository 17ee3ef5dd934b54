"""Tour: visit every room exactly once. After the game Mindbender."""
