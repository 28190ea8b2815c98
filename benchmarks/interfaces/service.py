"""The service's interfaces, each called as the docs show. A submission is timed until its result is read."""

import io
import statistics
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from itertools import count
from typing import Any

import click
from openpyxl import Workbook

from benchmarks.documents import COURSE_WRITERS, WRITERS
from benchmarks.harness import await_import, await_job, get, submit_batches
from benchmarks.interfaces.meter import Cost, service_cost, show
from benchmarks.interfaces.supply import Supply
from shared.handout.worksheet import MAX_CHARACTERS
from shared.limits import MAX_PROFILE_WORDS, MAX_TEXT_CHARACTERS
from shared.patterns import PATTERNS
from tests.support.processes import alive

LEVEL = "A2"
WORDS, DRAFT_WORDS, PAGE_WORDS = 5000, 10_000, 300
COURSE_PAGES, CLASS_WORDS = 500, 3000
READINGS, DRAFT_ROUNDS = 5, 3

Call = Callable[[], object]


class Interfaces:
    """Each public method is a part of the benchmark."""

    def __init__(self, service: Any, client: Any, supply: Supply) -> None:
        self._service, self._client, self._supply = service, client, supply
        self._names = map(str, count())
        self._stored_text = cache(lambda words: self._job(text=supply.text(words), title="Text"))
        self._stored_course = cache(self._new_course)
        started = service.processes()
        # Both pools meet the commonest words before the clock runs.
        for priority in ("interactive", "bulk"):
            self._job(text=supply.text(3000, "encyclopedia"), priority=priority)
        # Not the short-lived child with which beat scrubs the database.
        self._processes = list(filter(alive, started))

    def job(self) -> None:
        def text(words: int, kind: str = "stories", **fields: Any) -> Call:
            return partial(self._check, text=self._supply.text(words, kind), **fields)

        def worksheet(words: int) -> Call:
            return partial(self._check, text=self._supply.worksheet(words), media_type="text/html")

        for kind in ("essays", "Bible", "news", "official", "dialogue"):
            self._once(f"Text: {kind}", WORDS, "words", partial(text, kind=kind))
        self._once("HTML: worksheet", WORDS, "words", worksheet)
        self._once("Text: stories, with features", WORDS, "words", partial(text, features=True))

    def file(self) -> None:
        def upload(name: str, words: int) -> Call:
            kinds = ["dialogue"] if name.startswith("film") else []
            file = (name, WRITERS[name](self._supply.paragraphs(words, *kinds)))
            return lambda: self._result(self._ended(self._send("POST", "/v1/jobs", files={"file": file})))

        for name in WRITERS:
            self._once(name, 3000, "words", partial(upload, name))

    def batch(self) -> None:
        def pages(number: int) -> Call:
            items = [{"text": self._supply.text(PAGE_WORDS)} for _ in range(number)]

            def call() -> None:
                await_import(self._client, job_ids := submit_batches(self._client, items))
                for job_id in job_ids:
                    self._result(job_id)

            return call

        self._once("JSON, with each result read", 30, "pages", pages)

    def archive(self) -> None:
        def upload(name: str, words: int) -> Call:
            paragraphs = self._supply.paragraphs(words)
            return partial(self._import, (name, COURSE_WRITERS[name](paragraphs)), next(self._names))

        def again(words: int) -> Call:
            (call := upload("course.mbz", words))()
            return call

        for name in COURSE_WRITERS:
            self._once(name, WORDS, "words", partial(upload, name))
        self._once("course.mbz again, unchanged", WORDS, "words", again)

    def draft(self) -> None:
        def first(words: int) -> Call:
            return partial(self._draft, self._supply.text(words), next(self._names))

        self._once("First check", WORDS, "words", first)
        pairs = []
        for _ in range(DRAFT_ROUNDS):
            paragraphs, name = self._supply.paragraphs(DRAFT_WORDS), next(self._names)
            edited = paragraphs.copy()
            edited[len(edited) // 2] = f"Eigentlich {edited[len(edited) // 2]}"
            calls = [partial(self._draft, "\n\n".join(each), name) for each in (paragraphs, edited)]
            pairs.append([service_cost(self._processes, call).seconds for call in calls])
        whole, again = map(statistics.median, zip(*pairs, strict=True))
        shares = [second / first for first, second in pairs]
        click.echo(
            f"  {DRAFT_WORDS:,} words take {whole * 1000:,.0f} ms, "
            f"and {again * 1000:,.0f} ms after one sentence has changed: "
            f"{statistics.median(shares):.3f} of it ({min(shares):.3f} to {max(shares):.3f})"
        )

    def rewrite(self) -> None:
        def take_an_offer(words: int) -> Call:
            text, name = self._supply.text(words, "official", "news"), next(self._names)
            sentences = self._draft(text, name).json()["sentences"]
            if not (chosen := next((each for each in sentences if each["rewrites"]), None)):
                raise click.ClickException("A text has no rewrite.")
            rewritten = text[: chosen["start"]] + chosen["rewrites"][0]["text"] + text[chosen["end"] :]
            return partial(self._draft, rewritten, name)

        self._once("Taking an offer and checking again", WORDS, "words", take_an_offer, warm_up=False)

    def profile(self) -> None:
        @cache
        def words(number: int) -> list[str]:
            found: set[str] = set()
            while len(found) < number:
                found.update(filter(str.isalpha, self._supply.text(PAGE_WORDS, "encyclopedia").split()))
            return sorted(found)[:number]

        def save(number: int) -> Call:
            return partial(self._new_profile, words(number))

        def word_list(write: Callable[[list[list[str]]], bytes], number: int) -> Call:
            rows = [[f"{n}.", f"die {word}, -n", "meaning"] for n, word in enumerate(words(number), 1)]
            path = f"/v1/profiles/{self._new_profile([])}/word-list"
            return partial(self._send, "POST", path, files={"file": ("list", write(rows))})

        def chapter(number: int) -> Call:
            path = f"/v1/profiles/{self._new_profile([])}/chapters"
            return partial(self._send, "POST", path, json={"job_id": self._stored_text(number)})

        def result(number: int) -> Call:
            job_id = self._stored_text(number)
            known = self._result(job_id).json()["summary"]["new_words"][::2]
            return partial(self._read, f"/v1/jobs/{job_id}/result", profile=self._new_profile(known))

        self._repeated("Saving", MAX_PROFILE_WORDS, "words", save)
        self._once("Importing CSV", MAX_PROFILE_WORDS, "lines", partial(word_list, _as_csv))
        self._once("Importing XLSX", MAX_PROFILE_WORDS, "lines", partial(word_list, _as_xlsx))
        self._once("Adding a chapter", WORDS, "words", chapter)
        self._repeated("Reading a result for it", WORDS, "words", result)

    def handout(self) -> None:
        def download(name: str, words: int) -> Call:
            return partial(self._read, f"/v1/jobs/{self._stored_text(words)}/{name}", target_level=LEVEL)

        for name in ("worksheet.docx", "words.csv"):
            self._repeated(name, DRAFT_WORDS, "words", partial(download, name))

    def report(self) -> None:
        self._repeated("Of a text", DRAFT_WORDS, "words", lambda n: self._report(job_id=self._stored_text(n)))

    def history(self) -> None:
        @cache
        def document(words: int) -> str:
            paragraphs, name = self._supply.paragraphs(words), next(self._names)
            self._job(text="\n\n".join(paragraphs), external_id=name)
            paragraphs[::4] = [f"Eigentlich {paragraph}" for paragraph in paragraphs[::4]]
            job_id = self._job(text="\n\n".join(paragraphs), external_id=name)
            return f"/v1/documents/{get(self._client, f'/v1/jobs/{job_id}')['document_id']}"

        def read(path: str, words: int) -> Call:
            return partial(self._read, f"{document(words)}/{path}")

        for path in ("comparison?from=1&to=2", "trend", "versions/2/sentences?sort=hardest"):
            self._repeated(path, WORDS, "words", partial(read, path))

    def course(self) -> None:
        def read(path: str, pages: int) -> Call:
            return partial(self._read, path.format(*self._stored_course(pages)))

        for name, path in {
            "Summary": "/v1/courses/{0}/summary",
            f"Judged for {LEVEL}": f"/v1/courses/{{0}}/summary?target_level={LEVEL}",
            "Ranked for a profile": "/v1/courses/{0}/summary?profile={1}&sort=known",
            "With every score, for a heatmap": "/v1/courses/{0}/summary?profile={1}&scores=true",
            "summary.csv": "/v1/courses/{0}/summary.csv?profile={1}",
            "List of its documents": "/v1/documents?course_id={0}&profile={1}&limit=500",
        }.items():
            self._repeated(name, COURSE_PAGES, "pages", partial(read, path))
        self._once(
            "Report", COURSE_PAGES, "pages", lambda n: self._report(course_id=self._stored_course(n)[0])
        )

    def tenant(self) -> None:
        """A tenant of its own for each size, since these read or erase all that it has."""

        @cache
        def client(pages: int) -> Any:
            own = self._service.client()
            items = [{"text": self._supply.text(PAGE_WORDS, "encyclopedia")} for _ in range(pages)]
            await_import(own, submit_batches(own, items))
            return own

        def send(method: str, path: str, pages: int) -> Call:
            own = client(pages)
            return lambda: own.request(method, path).raise_for_status()

        self._repeated("Change feed", 100, "pages", partial(send, "GET", "/v1/events?limit=500"))
        self._once("Export", 100, "pages", partial(send, "GET", "/v1/export"))
        self._once("Erasure", 100, "pages", partial(send, "DELETE", "/v1/tenant"))

    def book(self) -> None:
        """The longest text that is allowed, and then its longest handout."""
        jobs: dict[int, str] = {}

        def submit(characters: int) -> Call:
            text = self._supply.book(characters)
            return lambda: jobs.update({characters: self._job(text=text)})

        def read(name: str, characters: int) -> Call:
            if characters not in jobs:
                submit(characters)()
            return partial(self._read, f"/v1/jobs/{jobs[characters]}/{name}", target_level=LEVEL)

        size = MAX_TEXT_CHARACTERS
        self._once("Job", size, "chars", submit)
        for name in ("result", "words.csv"):
            self._repeated(name, size, "chars", partial(read, name))
        self._repeated("Report", size, "chars", lambda characters: self._report(job_id=jobs[characters]))
        self._repeated("worksheet.docx", MAX_CHARACTERS, "chars", partial(read, "worksheet.docx"))

    def _once(
        self, name: str, size: int, unit: str, prepare: Callable[[int], Call], *, warm_up: bool = True
    ) -> None:
        """`prepare` makes an input of a size, and gives the call that is timed."""
        show(name, size, unit, lambda part: service_cost(self._processes, prepare(part)), warm_up=warm_up)

    def _repeated(self, name: str, size: int, unit: str, prepare: Callable[[int], Call]) -> None:
        def cost(part: int) -> Cost:
            return service_cost(self._processes, prepare(part), READINGS)

        show(name, size, unit, cost, warm_up=False)

    def _send(self, method: str, path: str, **options: Any) -> Any:
        return self._client.request(method, path, **options).raise_for_status()

    def _read(self, path: str, **query: str) -> Any:
        return self._send("GET", path, params=query or None)

    def _ended(self, submitted: Any) -> str:
        job_id: str = submitted.json()["id"]
        await_job(self._client, job_id)
        return job_id

    def _job(self, **fields: Any) -> str:
        return self._ended(self._send("POST", "/v1/jobs", json=fields))

    def _result(self, job_id: str) -> Any:
        return self._read(f"/v1/jobs/{job_id}/result", target_level=LEVEL)

    def _check(self, **fields: Any) -> Any:
        return self._result(self._job(**fields))

    def _draft(self, text: str, draft_id: str) -> Any:
        """As the workbench sends it."""
        return self._check(text=text, draft=True, draft_id=draft_id, priority="interactive")

    def _report(self, **subject: str) -> Call:
        return partial(
            self._send, "POST", "/web/report", json={"title": "T", "target_level": LEVEL} | subject
        )

    def _import(self, file: tuple[str, bytes], course_id: str) -> None:
        batch = self._send("POST", "/v1/batches", files={"file": file}, data={"course_id": course_id}).json()
        path = f"/v1/batches/{batch['id']}"
        while (batch := get(self._client, path, wait=20, limit=0))["state"] != "finished":
            if batch["state"] == "failed":
                raise click.ClickException(f"{file[0]} was not read.")
        self._read(f"{path}/report")
        self._read(f"/v1/courses/{course_id}/summary", target_level=LEVEL)

    def _new_profile(self, words: list[str]) -> str:
        name = next(self._names)
        grammar = [code for code, pattern in PATTERNS.items() if pattern.level == "B1"]
        self._send("PUT", f"/v1/profiles/{name}", json={"level": LEVEL, "words": words, "grammar": grammar})
        return name

    def _new_course(self, pages: int) -> tuple[str, str]:
        """Its id, and a profile of its most frequent new words, so that most sentences are judged anew."""
        name = next(self._names)
        items = [
            {"text": self._supply.text(PAGE_WORDS, "encyclopedia"), "course_id": name} for _ in range(pages)
        ]
        await_import(self._client, submit_batches(self._client, items))
        listed = get(self._client, "/v1/documents", course_id=name, target_level=LEVEL, limit=pages)["items"]
        found = Counter(lemma for document in listed for lemma in document["summary"]["new_words"])
        return name, self._new_profile([lemma for lemma, _ in found.most_common(CLASS_WORDS)])


def _as_csv(rows: list[list[str]]) -> bytes:
    return "\n".join(";".join(row) for row in rows).encode()


def _as_xlsx(rows: list[list[str]]) -> bytes:
    book, file = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(file)
    return file.getvalue()
