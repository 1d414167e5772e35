import json
import signal
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest


class Served:
    """`cardwright play` in a process of its own."""

    def __init__(self, root, *arguments):
        command = [sys.executable, "-m", "cardwright", "play", *map(str, arguments)]
        self.process = subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, encoding="utf-8")
        self.said = []
        for line in self.process.stdout:
            self.said.append(line)
            if line.startswith("Play at"):
                break
        self.address = self.said[-1].split()[2]
        self.host = urlsplit(self.address).netloc

    def request(self, method, path, body=None, **headers):
        connection = HTTPConnection(self.host, timeout=60)
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return response.status, response.read().decode()
        finally:
            connection.close()

    def ask(self, call, about=None):
        status, text = self.request("POST", call, json.dumps(about), Origin=f"http://{self.host}")
        assert status == 200, text
        return json.loads(text)

    def stop(self):
        self.process.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
        try:
            self.process.communicate(timeout=20)
        finally:
            self.process.kill()


@pytest.fixture
def serve():
    started = []

    def start(root, *arguments):
        started.append(Served(root, *arguments))
        return started[-1]

    yield start
    for each in started:
        each.stop()
