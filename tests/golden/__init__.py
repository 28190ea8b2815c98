"""What the analysis gives for fixed inputs. `python -m tests.golden` records it after a change."""
