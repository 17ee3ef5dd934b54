"""Simon's rules as models."""
