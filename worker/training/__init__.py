"""Corpus readers, fitting and the papers' experiments. No task imports this."""
