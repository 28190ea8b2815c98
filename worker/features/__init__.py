"""Sentences to named values, one module or folder a linguistic domain."""
