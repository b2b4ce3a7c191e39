"""One try of one call, through a vendor's SDK, with its retries, redirects and parsing turned off."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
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


class Connection:
    def __init__(self, settings: LlmSettings, key: str | None) -> None:
        self._settings, self._key = settings, key
        # A redirect or a proxy would take the text to a host that the study does not name.
        http = {"follow_redirects": False, "trust_env": settings.leaves_machine}
        open_client = self._together if settings.provider == "together" else self._openai
        self._client, self._status_error, self._connection_error = open_client(http)
        for library in ("openai", "together", "httpx", "httpx2", "httpcore", "httpcore2"):
            logging.getLogger(library).setLevel(logging.WARNING)  # Below that they log every call, or its prompt.

    async def send(self, call: Call) -> Response:
        try:
            # The raw response, because neither SDK validates a 200.
            raw = await self._client.chat.completions.with_raw_response.create(
                model=self._settings.model, messages=call.chat(), extra_body=self._options(call)
            )
            response = raw.http_response
            await response.aread()
        except self._status_error as error:
            response = error.response
        except self._connection_error as error:
            cause = error.__cause__ or error
            if type(cause).__name__ == "ConnectError":
                raise Unreachable("could not be reached", str(cause)) from None
            raise PassingFault("broke the connection", str(cause) or type(cause).__name__) from None
        return Response(response.status_code, response.headers, response.text)

    async def close(self) -> None:
        await self._client.close()

    def _options(self, call: Call) -> dict[str, Any]:
        if self._settings.provider == "openai":
            options: dict[str, Any] = {"max_completion_tokens": call.max_tokens, "store": False}
        else:
            options = {"max_tokens": call.max_tokens}
        options |= {"temperature": call.temperature} | self._settings.extra_body
        return {name: value for name, value in options.items() if value is not None}

    def _openai(self, http: dict[str, Any]) -> tuple[Any, Any, Any]:
        import openai

        if self._settings.provider == "compatible":
            http["event_hooks"] = {"request": [self._strip_headers]}
        client = openai.AsyncOpenAI(
            api_key=self._key or "none",  # Given no key, the SDK would take OPENAI_API_KEY.
            base_url=self._settings.url,
            max_retries=0,
            timeout=None,
            http_client=openai.DefaultAsyncHttpxClient(**http),
        )
        return client, openai.APIStatusError, openai.APIConnectionError

    def _together(self, http: dict[str, Any]) -> tuple[Any, Any, Any]:
        import httpx
        import together

        url = str(self._settings.url)
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=self._settings.concurrency)
        client = together.AsyncTogether(
            api_key=self._key,
            base_url=url.removesuffix("/v1"),  # This SDK adds it.
            max_retries=0,
            timeout=None,
            http_client=together.DefaultAsyncHttpxClient(limits=limits, **http),
        )
        return client, together.APIStatusError, together.APIConnectionError

    async def _strip_headers(self, request: Any) -> None:
        """The SDK adds the environment's OpenAI organization, project and custom headers, whatever the host."""
        for name in set(request.headers) - _PLAIN_HEADERS - {_RAW_RESPONSE_HEADER}:
            del request.headers[name]
        if self._key is not None:
            request.headers["Authorization"] = f"Bearer {self._key}"
