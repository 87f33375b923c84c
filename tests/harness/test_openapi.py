"""The check against Discord's OpenAPI description does refuse things."""

import pytest

from tests.harness import openapi

pytestmark = pytest.mark.skipif(
    not openapi.PATH, reason="WERGILD_TEST_OPENAPI is not set, so no request was checked"
)


def row(label):
    return {"type": 1, "components": [{"type": 2, "style": 1, "custom_id": "a", "label": label}]}


def test_a_label_may_have_80_characters_and_no_more():
    path = "/channels/1/messages"
    openapi.check_request("POST", path, {"components": [row("x" * 80)], "attachments": [{"id": 0}]})
    with pytest.raises(AssertionError, match="refuses the body"):
        openapi.check_request("POST", path, {"components": [row("x" * 81)]})


@pytest.mark.parametrize(
    ("method", "path"),
    [("PUT", "/channels/1/messages"), ("POST", "/channels/None/messages"), ("GET", "/dice")],
)
def test_an_unknown_route_is_refused(method, path):
    with pytest.raises(AssertionError, match="no route"):
        openapi.check_request(method, path, None)


async def test_what_is_sent_at_a_table_is_collected(table, simulated_requests):
    await table.ann.run("/help")
    method, path, body = simulated_requests[-1]
    assert (method, path.rpartition("/")[2], body["type"]) == ("POST", "callback", 4)
