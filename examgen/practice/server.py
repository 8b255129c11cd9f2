"""Serves practice on this machine's loopback address, and nowhere else."""

import logging
import socket
from typing import Any

from flask import Flask
from waitress.server import create_server

from examgen.practice.app import MOST_REQUEST_BYTES

USUAL_PORT = 8765


def listen(app: Flask, port: int | None) -> tuple[Any, int]:
    """The server, not yet running, and its port: any free one if the one wanted is taken."""
    try:
        listener = socket.create_server(("127.0.0.1", USUAL_PORT if port is None else port))
    except OSError:
        listener = socket.create_server(("127.0.0.1", 0))
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news
    server = create_server(app, sockets=[listener], max_request_body_size=MOST_REQUEST_BYTES)
    return server, listener.getsockname()[1]
