"""`lesbar analyze` in each output format, and on a folder and a course archive."""

import json
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.documents import COURSE_WRITERS, WRITERS
from benchmarks.interfaces.meter import Cost, command_cost, show
from benchmarks.interfaces.supply import Supply

WORDS = 3000
FORMATS = ("table", "json", "csv", "csv --features", "html", "docx", "words")


def command_line(supply: Supply, bytecode: str) -> None:
    def sheet(folder: Path, words: int) -> list[str | Path]:
        (file := folder / "sheet.docx").write_bytes(WRITERS[file.name](supply.paragraphs(words)))
        return [file]

    def course(folder: Path, words: int) -> list[str | Path]:
        (file := folder / "course.zip").write_bytes(COURSE_WRITERS[file.name](supply.paragraphs(words)))
        return [file]

    def pages_for_a_class(folder: Path, words: int) -> list[str | Path]:
        (pages := folder / "pages").mkdir()
        known = []
        for number in range(words // 300 or 1):
            (pages / f"{number}.txt").write_text(text := supply.text(300), "utf-8")
            known += text.split()[::3]
        (profile := folder / "class.json").write_text(json.dumps({"level": "A2", "words": known}))
        return [pages, "--profile", profile]

    def line(name: str, write: Callable[[Path, int], list[str | Path]], output: str) -> None:
        def cost(words: int) -> Cost:
            with tempfile.TemporaryDirectory() as folder:
                inputs = write(Path(folder), words)
                return command_cost(
                    bytecode, "analyze", *inputs, "--target-level", "A2", "--format", *output.split()
                )

        show(name, WORDS, "words", cost)

    for output in FORMATS:
        line(f"DOCX to {output}", sheet, output)
    line("Folder with a profile to json", pages_for_a_class, "json")
    line("Course archive to html", course, "html")
