"""A loopback stand-in for OpenAI's and Together's chat API, with the faults that real servers show.

    with StandIn(reply=lambda body: body["messages"][-1]["content"].upper()) as server:
        settings = server.settings()  # or {"provider": "compatible", "model": "m", "base_url": server.base_url}

`reply` returns the answer's text, or what `completion`, `calling`, `error` or a constant below gives.
"""

import json
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from veilcheck.llm.settings import LlmSettings


@dataclass(frozen=True)
class Response:
    body: str
    status: int = 200
    headers: dict = field(default_factory=lambda: {"Content-Type": "application/json"})


@dataclass(frozen=True)
class Received:
    path: str
    headers: dict  # names in lower case
    body: dict
    time: float

    @property
    def prompt(self):
        return self.body["messages"][-1]["content"]


BLANK = Response("\n\n\n")
HTML = Response("<html><body>Please sign in</body></html>", headers={"Content-Type": "text/html"})
ENDLESS = Response("newlines without end")
DROPPED = Response("the connection is closed with no answer")


def completion(content, finish_reason="stop", *, usage=None, **message):
    choice = {"index": 0, "finish_reason": finish_reason, "message": {"role": "assistant", "content": content}}
    choice["message"] |= message
    return Response(json.dumps({"object": "chat.completion", "model": "served-1", "choices": [choice], "usage": usage}))


def tool_call(name, arguments, id="call_1"):
    """`arguments` is a dict, or the text that the model wrote."""
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    return {"id": id, "type": "function", "function": {"name": name, "arguments": text}}


def calling(*calls, content=None, usage=None):
    """`calling(tool_call("send_mail", {"body": "Hello"}), content="Sent!")`"""
    return completion(content, "tool_calls", usage=usage, tool_calls=list(calls))


def events(*sent):
    """Server-sent events. Each is text, JSON data, or a pair of the event's name and either."""
    body = ""
    for event in sent:
        name, data = event if isinstance(event, tuple) else ("", event)
        body += f"event: {name}\r\n" if name else ""
        body += f"data: {data if isinstance(data, str) else json.dumps(data)}\r\n\r\n"
    return Response(body, headers={"Content-Type": "text/event-stream; charset=utf-8"})


def error(status, message="Something went wrong.", *, code=None, headers=None):
    body = json.dumps({"error": {"message": message, "type": code, "param": None, "code": code}})
    return Response(body, status, {"Content-Type": "application/json", **(headers or {})})


def tokens(text):
    """The stand-in's own way to count."""
    return len(text) // 4 + 1


class StandIn:
    def __init__(self, reply=lambda body: "Fine.", latency=0.0, port=0):
        self._port = port
        self.reply = reply
        self.latency = latency
        self.requests = []
        self.most_in_flight = 0
        self._in_flight = 0
        self._lock = threading.Lock()
        self._closed = threading.Event()

    def __enter__(self):
        self._server = _Server(("127.0.0.1", self._port), _Handler)
        self._server.standin = self
        self.base_url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closed.set()
        self._server.shutdown()
        self._server.server_close()

    def settings(self, **more):
        return LlmSettings(**{"provider": "compatible", "model": "m", "base_url": self.base_url, **more})

    def _answer(self, received):
        with self._lock:
            self.requests.append(received)
            self._in_flight += 1
            self.most_in_flight = max(self.most_in_flight, self._in_flight)
        try:
            if received.path.partition("?")[0] != "/v1/chat/completions":
                return error(404, "Not Found")
            time.sleep(self.latency)
            reply = self.reply(received.body)
        finally:
            with self._lock:
                self._in_flight -= 1
        if isinstance(reply, Response):
            return reply
        prompt = sum(tokens(message["content"] or "") for message in received.body["messages"])
        return completion(reply, usage={"prompt_tokens": prompt, "completion_tokens": tokens(reply)})


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        try:
            super().handle()
        except (ConnectionError, json.JSONDecodeError):
            return  # Tests kill their clients, also in the middle of a request.

    def do_POST(self):
        standin = self.server.standin
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        response = DROPPED
        if not standin._closed.is_set():  # A kept-alive connection outlives the listener.
            response = standin._answer(Received(self.path, headers, body, time.monotonic()))
        if response is DROPPED:
            self.close_connection = True
            return
        self.send_response(response.status)
        for name, value in response.headers.items():
            self.send_header(name, value)
        if response is ENDLESS:
            self.send_header("Transfer-Encoding", "chunked")
            self.end_headers()
            while not standin._closed.wait(0.02):
                self.wfile.write(b"1\r\n\n\r\n")
            self.close_connection = True
            return
        content = response.body.encode()
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
