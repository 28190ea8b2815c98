"""Blocks to sentences in Universal Dependencies."""
