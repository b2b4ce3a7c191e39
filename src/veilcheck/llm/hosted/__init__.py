"""Models behind an HTTP API: OpenAI, Together and compatible servers."""
