"""Hearing of changes: by asking the feed, or by webhook."""

from apiflask import APIBlueprint
from flask import Response

from api.auth import current_scope
from api.bodies import JSON, read_json
from api.context import backend
from api.openapi import NO_CONTENT, bodies
from api.requests import Paging, WebhookRequest
from shared.addresses import allowed_addresses, read_url
from shared.records import Feed, NewWebhook, Page, Webhook
from shared.storage import events, webhooks

blueprint = APIBlueprint("events", __name__)


@blueprint.get("/events")
@blueprint.input(Paging, location="query", arg_name="query")
@blueprint.output(Feed)
@blueprint.doc(responses=[410])
def read_feed(query: Paging) -> Feed:
    """Read the change feed.

    Following `next` gives every event exactly once, however many jobs end at the same time.
    """
    return events.read_feed(backend().database, current_scope(), query.window)


@blueprint.post("/webhooks")
@blueprint.output(NewWebhook, status_code=201)
@blueprint.doc(extensions=bodies({JSON: WebhookRequest}))
def create_webhook() -> NewWebhook:
    """Have each new event sent to a URL, signed as Standard Webhooks specifies."""
    current_scope().require_key()
    url = read_json(WebhookRequest).url
    allowed_addresses(read_url(url), backend().settings.webhook_networks)
    return webhooks.create_webhook(backend().database, current_scope(), url)


@blueprint.get("/webhooks")
@blueprint.output(Page[Webhook])
def list_webhooks() -> Page[Webhook]:
    """List the webhooks."""
    with backend().database.read() as connection:
        return webhooks.list_webhooks(connection, current_scope())


@blueprint.delete("/webhooks/<webhook_id>")
@blueprint.doc(responses=NO_CONTENT)
def delete_webhook(webhook_id: str) -> Response:
    """Delete a webhook and its pending deliveries."""
    backend().database.write(webhooks.delete_webhook, current_scope(), webhook_id)
    return Response(status=204)
