"""`compatible`: any server with OpenAI's chat API, the user's own agent included."""

from veilcheck.llm.providers.hosted import Hosted


class Compatible(Hosted):
    may_be_agent = True
    plain_headers = True

    def check(self) -> None:
        if self.settings.base_url is None:
            raise ValueError('a compatible server needs base_url, such as "http://127.0.0.1:8000/v1".')

    def url(self) -> str | None:
        return self.settings.base_url
