"""Blocks to sentences and skipped passages."""
