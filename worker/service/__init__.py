"""The Celery worker and its beat: they take jobs from SQL to the analysis and back."""
