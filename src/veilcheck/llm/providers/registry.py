"""The providers by name. A new one is a file beside this one, and a line below."""

from veilcheck.llm.providers import compatible, http, local, openai, python, together
from veilcheck.llm.providers.provider import Provider

PROVIDERS: dict[str, type[Provider]] = {
    "local": local.Local,
    "openai": openai.OpenAI,
    "together": together.Together,
    "compatible": compatible.Compatible,
    "http": http.Http,
    "python": python.Python,
}
