"""An OpenAI-compatible server that says what a test tells it to. It tests plumbing only."""

import json
import select
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Raw:
    """A response that is sent as it is."""

    status: int
    body: str = '{"error": {"message": "scripted"}}'
    content_type: str = "application/json"


TRICKLE = Raw(200, "a body that never ends")


class ScriptedEndpoint(ThreadingHTTPServer):
    """Answers with `replies` in order, and repeats the last. Clear `gate` to hold a reply back."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.replies = ["SELECT 1"]
        self.finish_reason = "stop"
        self.requests = []
        self.headers = []
        self.asked = threading.Event()
        self.hung_up = threading.Event()
        self.gate = threading.Event()
        self.gate.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.gate.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A cancelled client hangs up, which is no fault."""

    def prompt(self, index=-1):
        return "\n".join(message["content"] for message in self.requests[index]["messages"])


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        server.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        server.headers.append(self.headers)
        reply = server.replies.pop(0) if len(server.replies) > 1 else server.replies[0]
        server.asked.set()
        server.gate.wait(60)
        if reply is TRICKLE:
            self._trickle()
            return
        if not isinstance(reply, Raw):
            message = {"role": "assistant", "content": reply}
            choice = {"index": 0, "message": message, "finish_reason": server.finish_reason}
            reply = Raw(200, json.dumps({"choices": [choice]}))
        body = reply.body.encode()
        self.send_response(reply.status)
        self.send_header("Content-Type", reply.content_type)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(body)

    def _trickle(self):
        try:
            self.send_response(200)
            self.end_headers()
            while not select.select([self.connection], [], [], 0.02)[0]:
                self.wfile.write(b" ")
        finally:
            self.server.hung_up.set()

    def log_message(self, *_):
        pass
