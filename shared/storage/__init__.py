"""The record in SQL: tables, and the operations on them that the API, the worker and the commands share."""
