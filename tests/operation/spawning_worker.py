"""`lesbar worker` with spawned children, as on macOS, and whose analysis logs and raises its text."""

import logging
import os

from worker.analysis import Analyzer

analyze = Analyzer.analyze


def talkative(self, source, **options):
    if "Geheim" not in source.content:
        return analyze(self, source, **options)
    logging.getLogger("worker.test").warning("Child", extra={"niceness": os.nice(0)})
    logging.getLogger("some.library").warning(source.content)
    raise ValueError(source.content)


# A spawned child imports this module too.
Analyzer.analyze = talkative

if __name__ == "__main__":
    from lesbar.cli import main
    from worker.service.celery_app import app

    app.conf.worker_pool_start_method = "spawn"
    main()
