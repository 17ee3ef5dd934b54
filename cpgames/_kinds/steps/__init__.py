"""Steps: two-layer ring pieces, laid down one at a time. After IQ-Steps by Raf Peeters."""
