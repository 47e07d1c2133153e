"""A model behind any OpenAI-compatible endpoint: OpenAI, Ollama, vLLM, llama.cpp."""

import ipaddress
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from typing import Any, TypeVar
from urllib.parse import urlsplit

from hoisql.errors import HoiSQLError
from hoisql.messages import tr
from hoisql.models.base import Message, Reply, Search
from hoisql.tasks import Task

T = TypeVar("T")

_THINKING_TOKENS = 4000  # Reasoning models spend these before the reply begins.
_MAX_REASON = 300
_PLAIN_HEADERS = {"Accept", "Content-Type", "User-Agent"}


class EndpointModel:
    def __init__(self, name: str, url: str, key: str | None, timeout: float) -> None:
        self.name = name
        self.remote = not _is_loopback(url)
        self._url = url
        self._key = key
        self._timeout = timeout
        self._takes_tuning = True

    def complete(
        self,
        messages: Sequence[Message],
        task: Task,
        *,
        sql: bool = False,
        max_tokens: int = 400,
        temperature: float = 0.0,
        search: Search | None = None,
    ) -> Reply:
        task.report(tr("models.waiting", name=self.name))
        import openai

        tuning = {"temperature": temperature, "max_tokens": max_tokens + _THINKING_TOKENS}
        try:
            with self._client() as client:
                completion = _until_cancelled(lambda: self._send(client, messages, tuning), task)
            choice, usage = completion.choices[0], completion.usage
            return Reply(
                text=str(choice.message.content or ""),
                cut_off=choice.finish_reason == "length",
                prompt_tokens=(usage and usage.prompt_tokens) or 0,
                reply_tokens=(usage and usage.completion_tokens) or 0,
            )
        except openai.APIError as error:
            raise self._explain(error) from None  # The cause may quote the key.
        except (AttributeError, LookupError, TypeError, ValueError):
            # The client does not validate a body that came with status 200.
            raise HoiSQLError("models.not_compatible", url=self._url) from None

    def _send(self, client: Any, messages: Sequence[Message], tuning: dict[str, float]) -> Any:
        import openai

        # The client takes headers from the OPENAI_* variables, and would send them to any endpoint.
        headers = dict.fromkeys(client.default_headers.keys() - _PLAIN_HEADERS, openai.omit)
        authorization = f"Bearer {self._key}" if self._key else openai.omit
        request = {
            "model": self.name,
            "messages": [{"role": m.role, "content": m.content} for m in messages],
            "extra_headers": {**headers, "Authorization": authorization},
        }
        if self._takes_tuning:
            try:
                return client.chat.completions.create(**request, **tuning)
            except openai.BadRequestError:
                self._takes_tuning = False  # Newer models refuse both parameters.
        return client.chat.completions.create(**request)

    def _client(self) -> Any:
        import openai

        # Neither a redirect nor a proxy may carry a local model's prompts off the machine.
        transport = openai.DefaultHttpxClient(follow_redirects=False, trust_env=self.remote)
        return openai.OpenAI(
            base_url=self._url,
            api_key="unused",
            timeout=self._timeout,
            max_retries=1,
            http_client=transport,
        )

    def _explain(self, error: Exception) -> HoiSQLError:
        import openai

        url, name = self._url, self.name
        match error:
            case openai.AuthenticationError() | openai.PermissionDeniedError() if self._key:
                return HoiSQLError("models.key_refused", url=url)
            case openai.AuthenticationError() | openai.PermissionDeniedError():
                return HoiSQLError("models.key_missing", url=url)
            case openai.RateLimitError():
                return HoiSQLError("models.rate_limited", url=url)
            case openai.NotFoundError():
                return HoiSQLError("models.unknown_at_endpoint", url=url, name=name)
            case openai.APITimeoutError():
                return HoiSQLError("models.timed_out", url=url, seconds=self._timeout)
            case openai.APIConnectionError():
                return HoiSQLError("models.unreachable", url=url)
        reason = str(error).replace(self._key, "***") if self._key else str(error)
        return HoiSQLError("models.endpoint_failed", url=url, reason=reason[:_MAX_REASON])


def _is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _until_cancelled(request: Callable[[], T], task: Task) -> T:
    """A blocked read cannot be interrupted, so it gets a thread that can be left behind."""
    outcome: Future[T] = Future()

    def send() -> None:
        try:
            outcome.set_result(request())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=send, daemon=True).start()
    while not wait([outcome], timeout=0.05).done:
        task.check()
    return outcome.result()
