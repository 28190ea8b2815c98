"""The Celery tasks and the analysis that they run."""
