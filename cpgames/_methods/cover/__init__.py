"""Exact covers and packings: a sweep over merged bit sets counts them, and a depth-first search lists them."""
