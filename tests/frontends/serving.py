"""What the tests of the server share."""

import http.client
import json
import os
import signal
import subprocess

import websocket

from conftest import LAUNCHER, PATIENCE, TEST_PLUGINS

PERSON = {"type": "human"}
STRONGEST = {"type": "computer", "level": 10}


class Server:
    def __init__(self, *flags):
        self.stopped = False
        self.process = subprocess.Popen(
            [LAUNCHER, "serve", "--port", "0", "--plugins", TEST_PLUGINS, *map(str, flags)],
            stdout=subprocess.PIPE, text=True, env={**os.environ, "XDG_STATE_HOME": os.getcwd()})
        self.url = self.process.stdout.readline().strip()
        self.port = int(self.url.rstrip("/").rsplit(":", 1)[1])

    def send(self, method, path, body=None, headers={}):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        return response, response.read()

    def get(self, path, status=200):
        response, body = self.send("GET", "/api/" + path)
        assert response.status == status, body
        return json.loads(body)

    def post(self, path, status=200, **body):
        response, answer = self.send("POST", "/api/" + path, json.dumps(body))
        assert response.status == status, answer
        return json.loads(answer)

    def board(self, game="chess", **settings):
        settings = {"game": game, "players": [PERSON, PERSON], **settings}
        return "boards/" + self.post("boards", 201, **settings)["id"]

    def events(self, board, query="", **options):
        return websocket.create_connection(f"ws://127.0.0.1:{self.port}/api/{board}/events{query}",
                                           PATIENCE, http_no_proxy=["127.0.0.1"], **options)

    def threads(self):
        return len(os.listdir(f"/proc/{self.process.pid}/task"))

    def stop(self, how=signal.SIGINT):
        """Fails if the server had already ended, or does not end as that signal should end it."""
        self.stopped = True
        try:
            assert self.process.poll() is None, "the server has crashed"
            self.process.send_signal(how)
            assert self.process.wait(PATIENCE) == (-how if how == signal.SIGKILL else 0)
        finally:
            self.process.kill()
            self.process.communicate()


def next_event(line, kind, wanted=lambda content: True):
    while True:
        event = json.loads(line.recv())
        if event["type"] == kind and wanted(event[kind]):
            return event[kind]


def moves_of(board):
    return [move["move"] for move in board["moves"]]
