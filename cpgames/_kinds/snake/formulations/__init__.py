"""Snake's rules as models."""
