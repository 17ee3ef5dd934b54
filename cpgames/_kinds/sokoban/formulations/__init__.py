"""Sokoban's rules as models."""
