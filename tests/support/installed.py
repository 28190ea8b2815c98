"""`python -m tests.support.installed PATH/bin/lesbar`: it serves its pages and reads a worksheet."""

import sys
import tempfile
from pathlib import Path

from tests.support.service import Service

WORKSHEET = Path(__file__).parents[1] / "extract/samples/09_worksheet.docx"

if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Service(Path(folder), program=[sys.argv[1]]) as service,
        service.client() as client,
    ):
        result = client.analyze("Der Hund schläft. Die Genehmigung des Antrags setzt Nachweise voraus.")
        easy, hard = (sentence["score"] for sentence in result["sentences"])
        assert 1 <= easy < hard <= 7, result
        job = client.post("/v1/jobs", files={"file": (WORKSHEET.name, WORKSHEET.read_bytes())}).json()
        assert client.wait(job["id"])["state"] == "succeeded"
        assert client.get(f"/v1/jobs/{job['id']}/result").json()["summary"]["sentences"] > 3
        for path in ("/", "/readyz", "/docs/", "/openapi.json"):
            client.get(path).raise_for_status()
    print(f"{sys.argv[1]} finished a job: scores {easy} and {hard}")
