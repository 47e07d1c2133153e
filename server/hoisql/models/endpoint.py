"""A model behind any OpenAI-compatible endpoint: OpenAI, Ollama, vLLM, llama.cpp."""

import asyncio
import ipaddress
import threading
from collections.abc import Coroutine, Sequence
from concurrent.futures import wait
from functools import cache
from typing import Annotated, Any
from urllib.parse import urlsplit

import msgspec

from hoisql.errors import HoiSQLError
from hoisql.messages import tr
from hoisql.models.base import Message, Reply, Search
from hoisql.tasks import Task

_THINKING_TOKENS = 4000  # Reasoning models spend these before the reply begins.
# Given up from the end. vLLM refuses a limit past its context, and reasoning models refuse both.
_TUNING: tuple[str, ...] = ("temperature", "max_tokens")
_MAX_REASON = 300
_PLAIN_HEADERS = {"Accept", "Content-Type", "User-Agent"}


class _Part(msgspec.Struct):
    text: str = ""


class _Said(msgspec.Struct):
    content: str | list[_Part] | None = None


class _Choice(msgspec.Struct):
    message: _Said
    finish_reason: str | None = None


class _Usage(msgspec.Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Completion(msgspec.Struct):
    """The client does not validate a body that came with status 200."""

    choices: Annotated[list[_Choice], msgspec.Meta(min_length=1)]
    usage: _Usage | None = None


class EndpointModel:
    def __init__(self, name: str, url: str, key: str | None, timeout: float) -> None:
        self.name = name
        self.remote = is_remote(url)
        self._url = url
        self._key = key
        self._timeout = timeout
        self._accepted = _TUNING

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
        require_plain_address(self._url)
        task.report(tr("models.waiting", name=self.name))
        import openai

        tuning = {"temperature": temperature, "max_tokens": max_tokens + _THINKING_TOKENS}
        try:
            body = _until_cancelled(self._send(messages, tuning), task)
        except (openai.APIError, TimeoutError, UnicodeEncodeError) as error:
            raise self._explain(error) from None  # The cause may quote the key.
        return self._reply_in(body)

    async def _send(self, messages: Sequence[Message], tuning: dict[str, float]) -> bytes:
        import openai

        # One deadline for all: a time-out on each read never ends a reply that trickles in.
        async with self._client() as client, asyncio.timeout(self._timeout):
            create = client.chat.completions.with_raw_response.create
            request = {
                "model": self.name,
                "messages": [{"role": m.role, "content": m.content} for m in messages],
                "extra_headers": self._headers(client),
            }
            accepted = self._accepted
            while True:
                try:
                    response = await create(**request, **{name: tuning[name] for name in accepted})
                except openai.BadRequestError:
                    if not accepted:
                        raise
                    accepted = accepted[:-1]
                else:
                    self._accepted = accepted
                    return bytes(response.content)

    def _client(self) -> Any:
        import openai

        # Neither a redirect nor a proxy may carry a local model's prompts off the machine.
        transport = openai.DefaultAsyncHttpxClient(follow_redirects=False, trust_env=self.remote)
        return openai.AsyncOpenAI(
            base_url=self._url, api_key="unused", timeout=None, max_retries=1, http_client=transport
        )

    def _headers(self, client: Any) -> dict[str, object]:
        """The client takes some from the OPENAI_* variables, and would send them anywhere."""
        import openai

        unwanted = dict.fromkeys(client.default_headers.keys() - _PLAIN_HEADERS, openai.omit)
        return {**unwanted, "Authorization": f"Bearer {self._key}" if self._key else openai.omit}

    def _reply_in(self, body: bytes) -> Reply:
        try:
            completion = msgspec.json.decode(body, type=_Completion, strict=False)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            raise HoiSQLError("models.not_compatible", url=self._url) from None
        choice, usage = completion.choices[0], completion.usage or _Usage()
        content = choice.message.content or ""
        return Reply(
            text=content if isinstance(content, str) else "".join(part.text for part in content),
            cut_off=choice.finish_reason == "length",
            prompt_tokens=usage.prompt_tokens or 0,
            reply_tokens=usage.completion_tokens or 0,
        )

    def _explain(self, error: Exception) -> HoiSQLError:
        import openai

        url, name = self._url, self.name
        match error:
            case UnicodeEncodeError() if self._key and not self._key.isascii():
                return HoiSQLError("models.key_refused", url=url)
            case openai.AuthenticationError() | openai.PermissionDeniedError() if self._key:
                return HoiSQLError("models.key_refused", url=url)
            case openai.AuthenticationError() | openai.PermissionDeniedError():
                return HoiSQLError("models.key_missing", url=url)
            case openai.RateLimitError():
                return HoiSQLError("models.rate_limited", url=url)
            case openai.NotFoundError():
                return HoiSQLError("models.unknown_at_endpoint", url=url, name=name)
            case TimeoutError():
                return HoiSQLError("models.timed_out", url=url, seconds=self._timeout)
            case openai.APIConnectionError():
                return HoiSQLError("models.unreachable", url=url)
            case openai.APIStatusError(body={"detail": detail}):  # As FastAPI servers put it.
                reason = f"{error}, {detail}"
            case _:
                reason = str(error)
        reason = reason.replace(self._key, "***") if self._key else reason
        return HoiSQLError("models.endpoint_failed", url=url, reason=reason[:_MAX_REASON])


def is_remote(url: str) -> bool:
    """Anything but loopback, and so also an address that cannot be read."""
    try:
        host = urlsplit(url).hostname or ""
        return host != "localhost" and not ipaddress.ip_address(host).is_loopback
    except ValueError:
        return True


def require_plain_address(url: str) -> None:
    """Messages repeat the address, so it may hold no key."""
    try:
        parts = urlsplit(url)
        has_server = bool(parts.hostname) and parts.port != 0 and "@" not in parts.netloc
    except ValueError:
        has_server = False
    if not (has_server and url.lower().startswith(("http://", "https://")) and url.isprintable()):
        raise HoiSQLError("setup.bad_url")


def _until_cancelled(request: Coroutine[Any, Any, bytes], task: Task) -> bytes:
    """Giving up closes the connection, which is what makes a model server stop writing."""
    sending = asyncio.run_coroutine_threadsafe(request, _own_loop())
    try:
        while not wait([sending], timeout=0.05).done:
            task.check()
        return sending.result()
    finally:
        sending.cancel()


@cache
def _own_loop() -> asyncio.AbstractEventLoop:
    """The caller's thread may already run one, as a notebook's does."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="hoisql-endpoint", daemon=True).start()
    return loop
