"""Who runs a model. A new provider is a file here, and a line below."""

from veilcheck.llm.providers import compatible, local, openai, python, together
from veilcheck.llm.providers.provider import Provider

PROVIDERS: dict[str, type[Provider]] = {
    "local": local.Local,
    "openai": openai.OpenAI,
    "together": together.Together,
    "compatible": compatible.Compatible,
    "python": python.Python,
}
