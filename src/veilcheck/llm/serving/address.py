"""Where a server that `serve` starts listens."""

HOST, PORT_FIELD = "127.0.0.1", "{port}"


def served_url(port: int | None = None) -> str:
    return f"http://{HOST}:{port}/v1" if port else f"http://{HOST}/v1"
