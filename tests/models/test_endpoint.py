import socket
import threading

import pytest

from hoisql.errors import Cancelled, HoiSQLError
from hoisql.models.base import Message
from hoisql.models.endpoint import EndpointModel
from hoisql.tasks import Task
from support.endpoint import TRICKLE, Raw

KEY = "sk-test-1234"


def greet(url, key=None, timeout=60, task=None):
    return EndpointModel("small", url, key, timeout).complete(
        [Message("user", "chào")], task or Task()
    )


def test_sends_the_messages_with_the_key(endpoint):
    endpoint.replies = ["xin chào"]
    assert greet(endpoint.url, KEY).text == "xin chào"
    assert endpoint.requests[0]["messages"] == [{"role": "user", "content": "chào"}]
    assert endpoint.headers[0]["Authorization"] == f"Bearer {KEY}"


def test_sends_nothing_from_the_openai_variables(endpoint, monkeypatch):
    for name in "API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID":
        monkeypatch.setenv(f"OPENAI_{name}", "private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Token: private\nauthorization: private")
    greet(endpoint.url)
    assert "private" not in str(endpoint.headers[0])
    assert "Authorization" not in endpoint.headers[0]


@pytest.mark.parametrize(
    ("response", "key", "cause"),
    [
        (Raw(401, f'{{"error": {{"message": "bad key {KEY}"}}}}'), KEY, "key_refused"),
        (Raw(401), "sk-pasted…", "key_refused"),
        (Raw(401), None, "key_missing"),
        (Raw(429), KEY, "rate_limited"),
        (Raw(404), KEY, "unknown_at_endpoint"),
        (Raw(500, f'{{"error": {{"message": "{KEY}"}}}}'), KEY, "endpoint_failed"),
        (Raw(400, f'{{"detail": "{KEY}"}}'), KEY, "endpoint_failed"),
        (Raw(200, "{}"), KEY, "not_compatible"),
        (Raw(200, '{"choices": []}'), KEY, "not_compatible"),
        (Raw(200, "{oops"), KEY, "not_compatible"),
        (Raw(200, "<html>", "text/html"), KEY, "not_compatible"),
    ],
)
def test_a_failure_names_its_cause_but_never_the_key(endpoint, response, key, cause):
    endpoint.replies = [response]
    with pytest.raises(HoiSQLError) as raised:
        greet(endpoint.url, key)
    assert raised.value.key == f"models.{cause}"
    assert KEY not in str(raised.value)


@pytest.mark.parametrize(("refusals", "kept"), [(1, {"temperature"}), (2, set())])
def test_drops_the_parameters_that_a_model_refuses(endpoint, refusals, kept):
    endpoint.replies = [*[Raw(400)] * refusals, "ok"]
    assert greet(endpoint.url).text == "ok"
    assert endpoint.requests[-1].keys() == {"model", "messages", *kept}


def test_keeps_the_parameters_if_the_refusal_had_another_cause(endpoint):
    model, hello = EndpointModel("small", endpoint.url, None, 60), [Message("user", "chào")]
    endpoint.replies = [*[Raw(400)] * 3, "ok"]
    with pytest.raises(HoiSQLError):
        model.complete(hello, Task())
    model.complete(hello, Task())
    assert endpoint.requests[-1]["temperature"] == 0


def test_a_server_that_is_down():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(HoiSQLError, match="Cannot reach"):
            greet(f"http://127.0.0.1:{reserved.getsockname()[1]}/v1")


@pytest.mark.parametrize("trickles", [False, True])
def test_a_server_that_hangs(endpoint, trickles):
    if trickles:
        endpoint.replies = [TRICKLE]
    else:
        endpoint.gate.clear()
    with pytest.raises(HoiSQLError, match="did not answer within"):
        greet(endpoint.url, timeout=0.2)


def test_cancelling_hangs_up_so_that_the_server_stops_writing(endpoint):
    endpoint.replies = [TRICKLE]
    task = Task()
    threading.Thread(target=lambda: endpoint.asked.wait() and task.cancel()).start()
    with pytest.raises(Cancelled):
        greet(endpoint.url, task=task)
    assert endpoint.hung_up.wait(60)


async def test_works_where_an_event_loop_is_running(endpoint):
    assert greet(endpoint.url).text == "SELECT 1"


@pytest.mark.parametrize("url", ["localhost:1/v1", "http://[::1/v1", "http://localhost:port/v1"])
def test_a_mistyped_address_is_named(url):
    with pytest.raises(HoiSQLError, match="address looks like"):
        greet(url)


@pytest.mark.parametrize(
    ("url", "remote"),
    [
        ("http://localhost:11434/v1", False),
        ("http://[::1]:8080/v1", False),
        ("http://127.0.0.1.example.com/v1", True),
        ("http://localhost@example.com/v1", True),
    ],
)
def test_only_loopback_is_local(url, remote):
    assert EndpointModel("any", url, None, 1).remote is remote
