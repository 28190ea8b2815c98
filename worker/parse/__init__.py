"""Sentences to trees in Universal Dependencies."""
