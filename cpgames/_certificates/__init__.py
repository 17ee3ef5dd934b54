"""Proofs of uniqueness that can be checked without trusting a solver."""
