"""A real OpenAI-compatible server on loopback: `transformers serve` with a small model."""

import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

from veilcheck.base.hub import model_folder

_SECONDS_TO_START = 300


@contextmanager
def serve(model="HuggingFaceTB/SmolLM2-135M-Instruct"):
    """Yield the server's entry for a study's `llms`."""
    folder = str(model_folder(model))
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [Path(sys.executable).with_name("transformers"), "serve", folder, "--host", "127.0.0.1"]
    command += ["--port", str(port), "--device", "cpu", "--dtype", "float32"]
    environment = os.environ | {"HF_HUB_OFFLINE": "1", "OMP_NUM_THREADS": "1"}
    with tempfile.TemporaryFile() as log, subprocess.Popen(command, env=environment, stdout=log, stderr=log) as server:
        try:
            if not _becomes_healthy(server, port):
                log.seek(0)
                raise RuntimeError(f"transformers serve did not start:\n{log.read().decode(errors='replace')}")
            yield {"provider": "compatible", "model": folder, "base_url": f"http://127.0.0.1:{port}/v1"}
        finally:
            server.kill()


def _becomes_healthy(server, port):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + _SECONDS_TO_START
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), direct.open(f"http://127.0.0.1:{port}/health", timeout=5):
            return True
        time.sleep(0.2)
    return False
