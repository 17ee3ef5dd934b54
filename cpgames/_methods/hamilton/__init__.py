"""Hamiltonian cycles of undirected graphs, found without building a model."""
