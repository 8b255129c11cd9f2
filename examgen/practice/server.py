"""Serves practice on this machine's loopback address, and nowhere else."""

import logging
import socket
import threading
import time
from contextlib import suppress
from typing import Any

from flask import Flask
from waitress.server import create_server

from examgen.language import ExamgenError
from examgen.practice.app import MOST_REQUEST_BYTES
from examgen.practice.history import open_history
from examgen.practice.mock_exams import expired, mark_expired

USUAL_PORT = 8765
_SWEEP_SECONDS = 2


def listen(app: Flask, port: int | None) -> tuple[Any, int]:
    """The server, not yet running, and its port: any free one if the one wanted is taken."""
    try:
        listener = socket.create_server(("127.0.0.1", USUAL_PORT if port is None else port))
    except OSError:
        listener = socket.create_server(("127.0.0.1", 0))
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news
    server = create_server(app, sockets=[listener], max_request_body_size=MOST_REQUEST_BYTES)
    return server, listener.getsockname()[1]


def watch_exams(app: Flask) -> None:
    """Marks each exam when its time is up, whether or not its page is open."""
    place = app.config["HOST"].file, app.config["HOST"].bank

    def sweep() -> None:
        with suppress(ExamgenError):  # the pages tell of it
            with open_history(*place, time.time(), writing=False) as history:
                if not expired(history):
                    return
            with open_history(*place, time.time()) as history:
                mark_expired(history)

    def keep_sweeping() -> None:
        while True:
            time.sleep(_SWEEP_SECONDS)
            sweep()

    sweep()
    threading.Thread(target=keep_sweeping, daemon=True).start()
