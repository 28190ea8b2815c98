"""`python -m tests.support.installed PATH/bin/lesbar`: it serves its pages and finishes a job."""

import sys
import tempfile
from pathlib import Path

from tests.support.service import Service

if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Service(Path(folder), program=[sys.argv[1]]) as service,
        service.client() as client,
    ):
        result = client.analyze("Der Hund schläft. Die Genehmigung des Antrags setzt Nachweise voraus.")
        easy, hard = (sentence["score"] for sentence in result["sentences"])
        assert 1 <= easy < hard <= 7, result
        for path in ("/", "/docs/", "/openapi.json"):
            client.get(path).raise_for_status()
    print(f"{sys.argv[1]} finished a job: scores {easy} and {hard}")
