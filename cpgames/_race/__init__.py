"""The race as a game of chance: exact figures, simulation, variants and track design.

`inputs`, `results` and the modules named after commands load quickly. They import the others, and so numpy,
on first use.
"""
