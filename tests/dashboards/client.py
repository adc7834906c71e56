"""Asking the application and the command line without a process of their own."""

import asyncio
import contextlib
import io
import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import unquote, urlencode

import uvicorn

from comsat.cli.app import app as commands
from comsat.dashboards import create_app

_ASIDE = ThreadPoolExecutor(1)  # Playwright keeps an event loop running in the main thread


class Answer(NamedTuple):
    status: int
    headers: dict
    content: bytes

    @property
    def text(self):
        return self.content.decode("utf-8-sig")

    def json(self):
        return json.loads(self.content)

    def table(self, name):
        """The rows of a page's table, with the values that its CSV button saves."""
        parser = _Tables()
        parser.feed(self.text)
        return parser.tables.get(name, [])


class Client:
    """An exception in the application is raised here."""

    def __init__(self, db, **options):
        self.app = create_app(db, **options)

    def get(self, address, /, **parameters):
        path, _, query = address.partition("?")
        query = "&".join(filter(None, [query, urlencode(parameters)]))
        scope = {"type": "http", "asgi": {"spec_version": "2.4"}, "method": "GET"}
        scope |= {"path": unquote(path), "query_string": query.encode()}
        scope["headers"] = [(b"host", b"localhost")]
        sent = []

        async def send(message):
            sent.append(message)

        _ASIDE.submit(asyncio.run, self.app(scope, asyncio.Queue().get, send)).result()
        start, *parts = sent
        headers = {name.decode(): value.decode() for name, value in start["headers"]}
        return Answer(start["status"], headers, b"".join(part.get("body", b"") for part in parts))


@contextlib.contextmanager
def listening(app, port=0):
    """The port of a server in a thread."""
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
    with socket.create_server(("127.0.0.1", port)) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]])
        port = listener.getsockname()[1]
        thread.start()
        try:
            yield port
        finally:
            server.should_exit = True
            thread.join()


class _Tables(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tables, self.rows, self.key = {}, None, None

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if "data-name" in attributes:
            self.rows, self.keys = self.tables.setdefault(attributes["data-name"], []), []
        elif self.rows is not None and tag == "th":
            self.keys.append(attributes["data-key"])
        elif self.rows is not None and tag == "tr" and self.keys:
            self.rows.append({})
        elif self.rows is not None and tag == "td":
            key = self.keys[len(self.rows[-1])]
            self.rows[-1][key] = attributes.get("data-value", "")
            self.key = None if "data-value" in attributes else key

    def handle_data(self, text):
        if self.key:
            self.rows[-1][self.key] += text

    def handle_endtag(self, tag):
        self.key = None if tag == "td" else self.key
        self.rows = None if tag == "table" else self.rows


def printed(*words):
    """What a command writes to stdout and to stderr."""
    with (
        contextlib.redirect_stdout(io.StringIO()) as out,
        contextlib.redirect_stderr(io.StringIO()) as err,
    ):
        commands([str(word) for word in words], standalone_mode=False)
    return out.getvalue(), err.getvalue()
