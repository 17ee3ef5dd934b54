"""The kinds of puzzle: one package each, with its document, rules, model and drawing. None knows a solver."""
