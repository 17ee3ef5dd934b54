"""From a model with integers to a problem of Boolean constraints, or to CP-SAT's own integers.

`narrowing` drops values that are plainly impossible, `choice` picks each integer's encoding, `spellings` gives it
literals, `totals` and `digits` encode sums, `lowering` goes through the constraints, and `native` serves CP-SAT.
"""
