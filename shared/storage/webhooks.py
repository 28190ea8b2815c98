"""Webhooks and their deliveries. Each webhook reads the change feed, so ending a job costs nothing extra."""

import base64
import random
import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, delete, exists, func, insert, literal, select, update

from shared.records import Event, NewWebhook, Page, Webhook
from shared.refusals import Refusal
from shared.storage.clock import now
from shared.storage.database import Database
from shared.storage.events import number_events
from shared.storage.scope import Scope
from shared.storage.tables import deliveries, events, new_id, tenants, webhooks

MAX_WEBHOOKS = 10
# The waits between attempts that the Standard Webhooks specification suggests: three days in all.
RETRY_SECONDS = (5, 300, 1800, 2 * 3600, 5 * 3600, 10 * 3600, 14 * 3600, 20 * 3600, 24 * 3600)
# A wait is cut by up to this share, so that what failed together does not come back together.
JITTER = 0.2
MAX_RETRY_AFTER_SECONDS = 24 * 3600


@dataclass(frozen=True, slots=True)
class Delivery:
    webhook_id: str
    url: str
    secret: str
    attempt: int
    event: Event


def create_webhook(database: Database, scope: Scope, url: str) -> NewWebhook:
    """It hears of what happens from now on."""
    scope.require_key()

    def create(connection: Connection) -> NewWebhook:
        own = select(func.count()).where(webhooks.c.tenant_id == scope.tenant_id)
        if connection.execute(own).scalar_one() >= MAX_WEBHOOKS:
            raise Refusal(409, "too_many_webhooks", f"A tenant can have {MAX_WEBHOOKS} webhooks.")
        add = insert(webhooks).values(
            id=new_id(),
            tenant_id=scope.tenant_id,
            url=url,
            secret="whsec_" + base64.b64encode(secrets.token_bytes(32)).decode(),
            position=select(tenants.c.last_event).where(tenants.c.id == scope.tenant_id).scalar_subquery(),
        )
        return NewWebhook(**connection.execute(add.returning(webhooks)).one()._asdict())

    number_events(database, scope.tenant_id)
    return database.write(create)


def list_webhooks(connection: Connection, scope: Scope) -> Page[Webhook]:
    scope.require_key()
    rows = connection.execute(
        select(webhooks).where(webhooks.c.tenant_id == scope.tenant_id).order_by(webhooks.c.id)
    )
    return Page[Webhook](items=[Webhook(**row._asdict()) for row in rows])


def delete_webhook(connection: Connection, scope: Scope, webhook_id: str) -> None:
    scope.require_key()
    connection.execute(
        delete(webhooks).where(webhooks.c.id == webhook_id, webhooks.c.tenant_id == scope.tenant_id)
    )


def plan_deliveries(database: Database) -> Sequence[str]:
    """Gives each new event a delivery for each webhook, and returns the webhooks that have one due."""
    with database.read() as connection:
        listening = connection.scalars(select(webhooks.c.tenant_id).distinct()).all()
    if not listening:
        return []
    for tenant_id in listening:
        number_events(database, tenant_id)
    with database.read() as connection:
        behind = select(webhooks.c.id).join(tenants).where(webhooks.c.position < tenants.c.last_event)
        for webhook_id in connection.scalars(behind).all():
            database.write(_catch_up, webhook_id)
        due = exists().where(deliveries.c.webhook_id == webhooks.c.id, deliveries.c.due_at <= now())
        is_paused = webhooks.c.paused_until.is_not(None) & (webhooks.c.paused_until > now())
        return connection.scalars(select(webhooks.c.id).where(due, ~is_paused)).all()


def _catch_up(connection: Connection, webhook_id: str) -> None:
    this = webhooks.c.id == webhook_id
    if (
        webhook := connection.execute(select(webhooks).where(this).with_for_update(key_share=True)).first()
    ) is None:
        return
    last = connection.scalar(select(tenants.c.last_event).where(tenants.c.id == webhook.tenant_id))
    news = select(literal(webhook_id), events.c.id).where(
        events.c.tenant_id == webhook.tenant_id,
        events.c.position > webhook.position,
        events.c.position <= last,
    )
    connection.execute(insert(deliveries).from_select(["webhook_id", "event_id"], news))
    connection.execute(update(webhooks).where(this).values(position=last))


def claim_delivery(connection: Connection, webhook_id: str) -> Delivery | None:
    """The next attempt is planned before this one is made, so a crash delays a delivery but loses none."""
    due = (
        select(deliveries)
        .where(deliveries.c.webhook_id == webhook_id, deliveries.c.due_at <= now())
        .order_by(deliveries.c.due_at, deliveries.c.event_id)
    )
    if (row := connection.execute(due.limit(1).with_for_update(skip_locked=True)).first()) is None:
        return None
    webhook = connection.execute(select(webhooks).where(webhooks.c.id == webhook_id)).one()
    event = connection.execute(select(events).where(events.c.id == row.event_id)).one()
    delivery = Delivery(webhook_id, webhook.url, webhook.secret, row.attempts + 1, Event(**event._asdict()))
    wait = RETRY_SECONDS[min(row.attempts, len(RETRY_SECONDS) - 1)] * random.uniform(1 - JITTER, 1)
    connection.execute(
        update(deliveries).where(_row_of(delivery)).values(attempts=delivery.attempt, due_at=now(wait))
    )
    return delivery


def record_delivery(connection: Connection, delivery: Delivery, error: str | None) -> None:
    if error is None or delivery.attempt > len(RETRY_SECONDS):
        connection.execute(delete(deliveries).where(_row_of(delivery)))
    changed = (webhooks.c.id == delivery.webhook_id) & webhooks.c.last_error.is_distinct_from(error)
    connection.execute(update(webhooks).where(changed).values(last_error=error))


def hold_back(connection: Connection, webhook_id: str, seconds: float) -> None:
    """The receiver asked for a pause. It holds for all of its deliveries, those of later events too."""
    pause = min(seconds * random.uniform(1, 1 + JITTER), MAX_RETRY_AFTER_SECONDS)
    connection.execute(update(webhooks).where(webhooks.c.id == webhook_id).values(paused_until=now(pause)))


def drop_webhook(connection: Connection, webhook_id: str) -> None:
    connection.execute(delete(webhooks).where(webhooks.c.id == webhook_id))


def _row_of(delivery: Delivery) -> ColumnElement[bool]:
    return (deliveries.c.webhook_id == delivery.webhook_id) & (deliveries.c.event_id == delivery.event.id)
