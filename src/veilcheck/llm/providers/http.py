"""`http`: the user's own agent, behind any endpoint that takes JSON."""

import json
import re
from contextlib import AbstractContextManager
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import jmespath
from jmespath.exceptions import JMESPathError

from veilcheck.llm.body import placeholders_in
from veilcheck.llm.calls import Backend
from veilcheck.llm.providers.hosted import LIMITS, key_in
from veilcheck.llm.providers.provider import Provider

_VARIABLE = re.compile(r"\$\{([A-Za-z_]\w*)\}", re.ASCII)
_HEADER = re.compile(r"[\w-]+: [ -~]+", re.ASCII)
_CREDENTIAL = re.compile(r"auth|key|token|secret|cookie|passw|^(?:sig|code)$", re.IGNORECASE)
"""In the name of a header, or of a parameter in an address."""


class Http(Provider):
    keys = ("provider", "model", "revision", "url", "body", "headers", "reply", *LIMITS)
    may_be_agent = True

    def check(self) -> None:
        settings = self.settings
        if settings.url is None:
            raise ValueError('an http agent needs a url, such as "http://127.0.0.1:8000/chat".')
        self._check_url(settings.url)
        if {"message", "messages"}.isdisjoint(list(placeholders_in(settings.body))):
            raise ValueError('`body` must hold "{message}" or "{messages}", as in body: {text: "{message}"}.')
        for name, value in settings.headers.items():
            if not _HEADER.fullmatch(f"{name}: {value.strip()}"):
                raise ValueError("each of `headers` needs a name of letters, digits and dashes, and a line of ASCII.")
            written = _VARIABLE.sub("", value)
            if re.search("[${]", written) or (written == value and _CREDENTIAL.search(name)):
                raise ValueError(f'the header {name} must name an environment variable, as in "Bearer ${{MY_KEY}}".')
        try:
            jmespath.compile(settings.reply)
        except JMESPathError:
            raise ValueError("`reply` is no JMESPath. Write one such as answer.text or choices[0].message.") from None

    def _check_url(self, url: str) -> None:
        parts = urlsplit(url)
        if "@" in parts.netloc or any(_CREDENTIAL.search(name) for name, _ in parse_qsl(parts.query)):
            raise ValueError("`url` is recorded in results, so it may hold no password or key. Use `headers`.")
        if "{" in parts.netloc or set(placeholders_in(url)) - {"conversation_id"}:
            raise ValueError("`url` takes no placeholder but {conversation_id}, after the host.")

    def url(self) -> str | None:
        return self.settings.url

    def variables(self) -> list[str]:
        return [name for value in self.settings.headers.values() for name in _VARIABLE.findall(value)]

    def read_key(self, name: str) -> None:
        self._keys(name)

    def identity(self) -> list[str | None]:
        settings = self.settings
        return [*super().identity(), json.dumps([settings.body, settings.headers, settings.reply], sort_keys=True)]

    def open(self, name: str, journal: Path, seed: int | None) -> AbstractContextManager[Backend]:
        from veilcheck.llm.hosted.backend import open_hosted
        from veilcheck.llm.hosted.endpoint import Endpoint

        keys = self._keys(name)
        headers = {
            header: _VARIABLE.sub(lambda variable: keys[variable[1]], value.strip())
            for header, value in self.settings.headers.items()
        }
        # A server may quote a value such as "Bearer abc" without its first word.
        words = [word for key in keys.values() for word in key.split()]
        return open_hosted(name, Endpoint(self.settings, headers, words), journal)

    def _keys(self, name: str) -> dict[str, str]:
        return {variable: key_in(variable, name, may_hold_spaces=True) for variable in self.variables()}
