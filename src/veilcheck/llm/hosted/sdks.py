"""One try of one call, through a vendor's SDK, with its retries, redirects and parsing turned off."""

import logging
from importlib import import_module
from typing import Any, ClassVar, Protocol

from veilcheck.llm.calls import Call, Reply
from veilcheck.llm.hosted.errors import TransientError, UnreachableError
from veilcheck.llm.hosted.responses import Response, read_response
from veilcheck.llm.options import LlmOptions

_PLAIN_HEADERS = {"host", "accept", "accept-encoding", "connection", "content-length", "content-type", "user-agent"}
_RAW_RESPONSE_HEADER = "x-stainless-raw-response"  # The SDK reads it back from the request.
CONVERSATION_HEADER = "x-conversation-id"


class Vendor(Protocol):
    """What connections need to know of a hosted provider."""

    settings: LlmOptions
    sdk: ClassVar[str]
    http_library: ClassVar[str]
    plain_headers: ClassVar[bool]
    may_be_agent: ClassVar[bool]

    def client(self, sdk: Any, url: str, **options: Any) -> Any: ...

    def fields(self, call: Call) -> dict[str, Any]: ...


class Connections:
    """A client for each call in flight: in one client's pool, the work for a call grows with the connections."""

    def __init__(self, provider: Vendor, url: str, key: str | None) -> None:
        self._provider, self.settings, self.url, self.key = provider, provider.settings, url, key
        self.keys = [key] if key else []
        self._sdk = import_module(provider.sdk)
        self._certificates = import_module(provider.http_library).create_ssl_context()
        for library in (provider.sdk, provider.http_library, "httpcore", "httpcore2"):
            logging.getLogger(library).setLevel(logging.WARNING)  # Below that they log every call, or its prompt.
        self._clients: list[Any] = []
        self._idle = [self._open()]

    async def send(self, call: Call) -> Response:
        create = self._idle.pop() if self._idle else self._open()
        try:
            named = call.conversation and self._provider.may_be_agent
            headers = {CONVERSATION_HEADER: call.conversation} if named else {}
            # The SDKs walk their typed arguments at length, but pass `extra_body` on as it is.
            raw = await create(
                model=self.settings.model, messages=[], extra_body=self._body(call), extra_headers=headers
            )
            response = raw.http_response
            await response.aread()
        except self._sdk.APIStatusError as error:
            response = error.response
        except self._sdk.APIConnectionError as error:
            cause = error.__cause__ or error
            if type(cause).__name__ == "ConnectError":
                raise UnreachableError(str(cause)) from None
            raise TransientError("broke the connection", str(cause) or type(cause).__name__) from None
        finally:
            self._idle.append(create)
        return Response(response.status_code, response.headers, response.text)

    def read(self, response: Response, call: Call) -> Reply:
        return read_response(response, call)

    async def close(self) -> None:
        for client in self._clients:
            await client.close()

    def _body(self, call: Call) -> dict[str, Any]:
        options = self._provider.fields(call)
        options |= {"messages": call.chat(), "temperature": call.temperature} | self.settings.extra_body
        if call.tools and isinstance(own_tools := options.get("tools", []), list):
            options["tools"] = [*own_tools, *call.tool_list()]
        return {name: value for name, value in options.items() if value is not None}

    def _open(self) -> Any:
        """A new client's function that makes a call and returns the raw response, since neither SDK validates a 200."""
        http = self._sdk.DefaultAsyncHttpxClient(
            verify=self._certificates,
            # A redirect or a proxy would take the text to a host that the study does not name.
            follow_redirects=False,
            trust_env=not self.settings.on_loopback,
            event_hooks={"request": [self._strip_headers] if self._provider.plain_headers else []},
        )
        # Given no key, the openai SDK would take OPENAI_API_KEY.
        key = self.key or "none"
        client = self._provider.client(self._sdk, self.url, api_key=key, max_retries=0, timeout=None, http_client=http)
        self._clients.append(client)
        return client.chat.completions.with_raw_response.create

    async def _strip_headers(self, request: Any) -> None:
        """The SDK adds the environment's OpenAI organization, project and custom headers, whatever the host."""
        for name in set(request.headers) - _PLAIN_HEADERS - {_RAW_RESPONSE_HEADER, CONVERSATION_HEADER}:
            del request.headers[name]
        if self.key is not None:
            request.headers["Authorization"] = f"Bearer {self.key}"
