"""Count Hamiltonian cycles and paths by sweeping a frontier across the graph.

The sweep decides the edges one by one, and keeps only how the strands that reach the frontier pair up, with
the number of ways to reach each pairing (the idea of Knuth's Simpath, and of Graphillion).

`graph` turns every question into one about cycles, `order` finds a narrow way across, `steps` says what an
edge does to a state, `layers` and `arrays` hold the states, and `run` keeps the work within its limits.
`circuits` finds such a question in a model, and `method` is what the dispatcher calls.
"""
