"""Just enough of a homeserver to see that the deployed zip can answer. Matrix itself is tested on Synapse."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def agreeable_homeserver(*members):
    """Its address, and the (path, body) of everything put to it. Every room holds `members`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.requests, server.members = [], members
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", server.requests
        finally:
            server.shutdown()


def transaction(events, token):
    """The event that a Function URL makes of a homeserver's push."""
    return {
        "version": "2.0",
        "rawPath": "/_matrix/app/v1/transactions/1",
        "headers": {"authorization": f"Bearer {token}"},
        "requestContext": {"http": {"method": "PUT"}},
        "body": json.dumps({"events": events}),
    }


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        """A room's state, which is all that the bot looks up for a roll."""
        joined = {"type": "m.room.member", "content": {"membership": "join"}, "origin_server_ts": 1}
        members = [
            {"state_key": user, "sender": user, "event_id": f"${user}"} for user in self.server.members
        ]
        self._answer(200, [joined | member for member in members])

    def do_PUT(self):
        self.server.requests.append(
            (self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        )
        self._answer(200, {"event_id": f"$sent{len(self.server.requests)}"})

    def _answer(self, status, answer):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_):
        pass
