"""Queries that only the API makes."""
