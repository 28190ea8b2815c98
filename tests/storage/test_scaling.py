"""Work is counted, not timed: SQLite's instructions, or the rows that PostgreSQL's plans touch."""

import random
from contextlib import contextmanager

from sqlalchemy import event, insert, select

from shared.result import LEVELS
from shared.storage import tables
from shared.storage.tables import new_id
from tests.service.rig import EASY, MIXED

# For a change between two cheap plans. Reading every document costs more than 1,000.
SLACK = 100
LISTS = [
    "documents",
    "documents?sort=hardest",
    "documents?sort=updated",
    "documents?level=B1",
    "documents?level=C1",
    "documents?level=B1&sort=hardest",
    "documents?too_hard_for=A2",
    "documents?too_hard_for=C1",
    "documents?too_hard_for=C1&sort=hardest",
    "documents?too_hard_for=A2&sort=hardest",
    "documents?course_id=0",
    "documents?course_id=0&sort=hardest",
    "documents?course_id=0&sort=updated",
    "documents?course_id=0&too_hard_for=A2&sort=hardest",
    "documents?course_id=0&level=B1",
    "documents?external_id=page",
    "documents?updated_after=2999-01-01",
    "documents?updated_before=2000-01-01",
    "jobs",
    "jobs?state=failed",
    "jobs?ids={id}",
    "courses",
    "events",
    "documents/{document_id}/versions",
    "documents/{document_id}/versions/1/sentences",
]
SINGLES = [
    "courses/0/summary",
    "jobs/{id}/result",
    "documents/{document_id}",
    "documents/{document_id}/trend",
    "documents/{document_id}/comparison?from=1&to=2",
]


def add_copies(connection, job_id, numbers):
    """Scored documents in courses of ten, made from one real one."""

    def original(table, column, value):
        return connection.execute(select(table).where(table.c[column] == value)).one()._asdict()

    job = original(tables.jobs, "id", job_id)
    result = original(tables.results, "job_id", job_id) | {"text": '""'}
    document = original(tables.documents, "id", job["document_id"])
    submission = original(tables.submissions, "id", job["submission_id"])
    chance = random.Random(numbers.start)
    rows = {tables.documents: [], tables.submissions: [], tables.jobs: [], tables.results: []}
    for number in numbers:
        key, level = new_id(), number % 4
        names = {"id": key, "external_id": str(number), "course_id": str(number // 10), "job_id": key}
        scores = {"result_id": key, "level": LEVELS[level], "levels_exceeded": level}
        rows[tables.documents].append(document | names | scores | {"difficulty": 1 + level + chance.random()})
        rows[tables.submissions].append(submission | {"id": key, "document_id": key})
        rows[tables.jobs].append(job | {"id": key, "document_id": key, "submission_id": key})
        rows[tables.results].append(result | {"job_id": key})
    for table, values in rows.items():
        connection.execute(insert(table), values)


@contextmanager
def recording(engine):
    queries = []

    def record(_connection, _cursor, statement, parameters, *_):
        if statement.startswith(("SELECT", "WITH")):
            queries.append((statement, parameters))

    event.listen(engine, "before_cursor_execute", record)
    yield queries
    event.remove(engine, "before_cursor_execute", record)


def rows_touched(plan):
    rows = plan["Actual Rows"] + plan.get("Rows Removed by Filter", 0)
    return rows * plan["Actual Loops"] + sum(map(rows_touched, plan.get("Plans", [])))


def work(rig, client, path):
    with recording(rig.database.engine) as queries:
        assert client.get(path).status_code == 200
    steps = []
    with rig.database.read() as connection:
        driver = connection.connection.driver_connection
        for statement, parameters in queries:
            if rig.database.is_sqlite:
                driver.set_progress_handler(lambda: steps.append(1), 10)
                driver.execute(statement, parameters).fetchall()
                driver.set_progress_handler(None, 0)
            else:
                ((plans,),) = driver.execute(f"EXPLAIN (ANALYZE, FORMAT JSON) {statement}", parameters)
                steps.append(rows_touched(plans[0]["Plan"]))
    return sum(steps)


def test_lists_and_histories_cost_no_more_with_ten_times_the_documents(rig, client):
    client.submit(MIXED, external_id="page")
    job = client.submit(EASY, external_id="page")
    rig.work()
    paths = [f"/v1/{path}{'&' if '?' in path else '?'}limit=5" for path in LISTS] + [
        f"/v1/{p}" for p in SINGLES
    ]
    paths = [path.format(**job) for path in paths]
    costs = []
    for numbers in (range(400), range(400, 4000)):
        rig.database.write(add_copies, job["id"], numbers)
        if not rig.database.is_sqlite:
            # The plans must not depend on other tests' dead rows, or on when autovacuum last ran.
            with rig.database.read() as connection:
                for table in tables.metadata.tables:
                    connection.exec_driver_sql(f"VACUUM FULL {table}")
                    connection.exec_driver_sql(f"VACUUM ANALYZE {table}")
        rig.database.close()
        cursor = client.read("/v1/documents", sort="hardest", limit=300)["next"]
        later_page = f"/v1/documents?sort=hardest&limit=5&cursor={cursor}"
        costs.append([work(rig, client, path) for path in [*paths, later_page]])
    grown = {
        path: pair
        for path, *pair in zip([*paths, "later page"], *costs, strict=True)
        if pair[1] > 2 * pair[0] + SLACK
    }
    assert grown == {}
