"""Bytes to blocks of text, one module a format."""
