"""`lesbar worker`, with an analysis that the fault suite can stall, and that one text makes deadly.

It is steered through files in the folder FAULT_FOLDER; `Rig` is the suite's side of them.
"""

import os
import re
import signal
import time
from pathlib import Path

POISON = "Dieser Text bringt jeden Arbeiter um."


class Rig:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.folder.mkdir(exist_ok=True)

    def stall(self):
        """From now on each page's first run stops in the middle of its job."""
        (self.folder / "stall").touch()

    def release(self):
        (self.folder / "stall").unlink(missing_ok=True)

    def stalled(self):
        """The number of the page that each stalled process holds, by process id."""
        return dict(map(int, path.name.split("-")[1:]) for path in self.folder.glob("stalled-*"))

    def forget(self, pid):
        """A killed process cannot remove its own file."""
        for path in self.folder.glob(f"stalled-{pid}-*"):
            path.unlink()

    def runs(self, page):
        path = self.folder / f"runs-{page}"
        return path.stat().st_size if path.exists() else 0

    def enter(self, text):
        if text == POISON:
            page = "poison"
        elif number := re.search(r"trägt die Nummer (\d+)", text):
            page = number[1]
        else:
            return  # the analyzer's own warm-up
        with (self.folder / f"runs-{page}").open("a") as runs:
            runs.write(".")
        if page == "poison":
            os.kill(os.getpid(), signal.SIGKILL)
        # Only first runs: no innocent page should use up its attempts on the suite's own faults.
        if self.runs(page) == 1 and (self.folder / "stall").exists():
            sign = self.folder / f"stalled-{os.getpid()}-{page}"
            sign.touch()
            while (self.folder / "stall").exists():
                time.sleep(0.02)
            sign.unlink()


if __name__ == "__main__":
    from lesbar.cli import main
    from worker.analysis import Analyzer

    rig, analyze = Rig(os.environ["FAULT_FOLDER"]), Analyzer.analyze

    def rigged(self, source, **options):
        rig.enter(source.content)
        return analyze(self, source, **options)

    Analyzer.analyze = rigged
    main()
