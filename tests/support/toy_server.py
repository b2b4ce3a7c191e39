"""A server for `serve` to start: toy_server.py MODE PORT. Like vLLM's, it has a worker outside its process group.

It adds its own and its worker's process id to `pids` in its folder, and answers with its GPUs and its port.
"""

import json
import os
import signal
import subprocess
import sys
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

mode, port = sys.argv[1], int(sys.argv[2])
if mode == "stubborn":
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
worker = subprocess.Popen(["sleep", "300"], start_new_session=True)
with Path("pids").open("a") as file:
    print(os.getpid(), worker.pid, file=file)
print("Loading the weights", flush=True)
ready = time.monotonic() + (300 if mode == "stuck" else 0.7)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        is_ready = time.monotonic() > ready
        if is_ready and mode == "broken":
            print("No such weights", flush=True)
            os._exit(7)
        self.send_response(200 if is_ready else 503)
        self.end_headers()

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        if mode == "crashing" or time.monotonic() < ready:
            os._exit(9)
        self.send_response(200)
        self.end_headers()
        message = {"content": f"GPUs {os.environ.get('CUDA_VISIBLE_DEVICES')}, port {port}."}
        self.wfile.write(json.dumps({"choices": [{"message": message, "finish_reason": "stop"}]}).encode())

    def log_message(self, *_):
        pass


HTTPServer(("127.0.0.1", port), Handler).serve_forever()
