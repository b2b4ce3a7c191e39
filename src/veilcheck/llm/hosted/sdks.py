"""One try of one call, through a vendor's SDK, with its retries, redirects and parsing turned off."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from veilcheck.llm.calls import Call
from veilcheck.llm.hosted.faults import PassingFault, Unreachable
from veilcheck.llm.settings import LlmSettings

_PLAIN_HEADERS = {"host", "accept", "accept-encoding", "connection", "content-length", "content-type", "user-agent"}
_RAW_RESPONSE_HEADER = "x-stainless-raw-response"  # The SDK reads it back from the request.


@dataclass(frozen=True)
class Response:
    status: int
    headers: Mapping[str, str]
    text: str


class Connections:
    """A client for each call in flight: in one client's pool, the work for a call grows with the connections."""

    def __init__(self, settings: LlmSettings, key: str | None) -> None:
        self._settings, self._key = settings, key
        together = settings.provider == "together"
        self._sdk = import_module("together" if together else "openai")
        self._certificates = import_module("httpx" if together else "httpx2").create_ssl_context()
        for library in ("openai", "together", "httpx", "httpx2", "httpcore", "httpcore2"):
            logging.getLogger(library).setLevel(logging.WARNING)  # Below that they log every call, or its prompt.
        self._clients: list[Any] = []
        self._idle = [self._open()]

    async def send(self, call: Call) -> Response:
        create = self._idle.pop() if self._idle else self._open()
        try:
            # The SDKs walk their typed arguments at length, but pass `extra_body` on as it is.
            raw = await create(model=self._settings.model, messages=[], extra_body=self._body(call))
            response = raw.http_response
            await response.aread()
        except self._sdk.APIStatusError as error:
            response = error.response
        except self._sdk.APIConnectionError as error:
            cause = error.__cause__ or error
            if type(cause).__name__ == "ConnectError":
                raise Unreachable("could not be reached", str(cause)) from None
            raise PassingFault("broke the connection", str(cause) or type(cause).__name__) from None
        finally:
            self._idle.append(create)
        return Response(response.status_code, response.headers, response.text)

    async def close(self) -> None:
        for client in self._clients:
            await client.close()

    def _body(self, call: Call) -> dict[str, Any]:
        if self._settings.provider == "openai":
            options: dict[str, Any] = {"max_completion_tokens": call.max_tokens, "store": False}
        else:
            options = {"max_tokens": call.max_tokens}
        options |= {"messages": call.chat(), "temperature": call.temperature} | self._settings.extra_body
        return {name: value for name, value in options.items() if value is not None}

    def _open(self) -> Any:
        """A new client's function that makes a call and returns the raw response, since neither SDK validates a 200."""
        provider, url = self._settings.provider, str(self._settings.url)
        http = self._sdk.DefaultAsyncHttpxClient(
            verify=self._certificates,
            # A redirect or a proxy would take the text to a host that the study does not name.
            follow_redirects=False,
            trust_env=self._settings.leaves_machine,
            event_hooks={"request": [self._strip_headers] if provider == "compatible" else []},
        )
        # Given no key, the openai SDK would take OPENAI_API_KEY.
        options = {"api_key": self._key or "none", "max_retries": 0, "timeout": None, "http_client": http}
        if provider == "together":
            client = self._sdk.AsyncTogether(base_url=url.removesuffix("/v1"), **options)
        else:
            client = self._sdk.AsyncOpenAI(base_url=url, **options)
        self._clients.append(client)
        return client.chat.completions.with_raw_response.create

    async def _strip_headers(self, request: Any) -> None:
        """The SDK adds the environment's OpenAI organization, project and custom headers, whatever the host."""
        for name in set(request.headers) - _PLAIN_HEADERS - {_RAW_RESPONSE_HEADER}:
            del request.headers[name]
        if self._key is not None:
            request.headers["Authorization"] = f"Bearer {self._key}"
