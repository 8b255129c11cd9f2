"""Runs a course: its socket, its threads and its clock."""

import ipaddress
import logging
import math
import secrets
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from flask import Flask
from waitress.server import create_server

from examgen.course.outages import note_running
from examgen.course.pages.access import MOST_UPLOAD_BYTES
from examgen.course.pages.app import create_app
from examgen.course.pages.aside import PRACTISING, STAFFS_SLOW, STUDENTS_SLOW, Aside
from examgen.course.site import Site
from examgen.course.upkeep import Upkeep
from examgen.language import ExamgenError, Lang
from examgen.ledger.database import kept_open
from examgen.practice.app import LOOPBACK_NAMES
from examgen.questions.bank import Bank

_THREADS = 48
_SWEEP_SECONDS = 1


def checked_url(typed: str | None) -> str:
    """As a browser gives it in Origin."""
    if not typed:
        return ""
    with suppress(ValueError):
        url = urlsplit(typed.strip().rstrip("/").lower())
        is_bare = not (url.path or url.query or url.fragment or url.username)
        if url.scheme in ("http", "https") and url.hostname and url.port != 0 and is_bare:
            usual = ":443" if url.scheme == "https" else ":80"
            return f"{url.scheme}://{url.netloc.removesuffix(usual)}"
    raise ExamgenError(
        "Write --url as https://pr.example.edu, with a port if need be but no path.",
        "--url 请写成 https://pr.example.edu 的形式，可带端口，不能带路径。",
    )


def listening_on(host: str, port: int) -> socket.socket:
    """Never on another port than the one asked for, which printed slips name."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, UnicodeError) as error:
        raise ExamgenError(
            "Cannot listen on {host}, port {port} ({why}). Stop what uses it, or choose another --host or --port.",
            "无法在 {host} 的 {port} 端口上监听（{why}）。请关闭占用它的程序，或改用其他 --host、--port。",
            host=host,
            port=port,
            why=str(error).partition(" (while")[0],
        ) from None


def _network_address() -> str:
    """This machine's, on the network that it would use. Nothing is sent."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return socket.gethostname()


def _worker_app(folder: Path, bank: Bank, lang: Lang | None, url: str) -> Flask:
    app = create_app(Site(folder, bank), lang, url)
    app.config["TURNS"].burst = math.inf  # the server has shared the time out already
    return app


def _most_connections() -> int:
    """A class holds a few each, and the usual limit of open files is 256 or 1,024."""
    if sys.platform == "win32":
        return 500
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 8192 if hard == resource.RLIM_INFINITY else min(hard, 8192)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    return max(50, min(8192, resource.getrlimit(resource.RLIMIT_NOFILE)[0]) // 2 - 100)


class Server:
    def __init__(self, site: Site, listener: socket.socket, lang: Lang | None, url: str) -> None:
        self.site, self.listener, self.app = site, listener, create_app(site, lang, url)
        host, port = listener.getsockname()[:2]
        address = ipaddress.ip_address(host)
        self.is_private = address.is_loopback and not url
        name = f"[{host}]" if address.version == 6 else host
        self.local_url = f"http://{'127.0.0.1' if address.is_unspecified and address.version == 4 else name}:{port}"
        self.public_url = (
            url or f"http://{_network_address() if address.is_unspecified else name}:{port}"
        )
        make_app = partial(_worker_app, site.folder, site.bank, lang, url)
        self.asides = {
            lane: Aside(make_app, lane) for lane in (PRACTISING, STUDENTS_SLOW, STAFFS_SLOW)
        }
        self.app.config.update(PUBLIC_URL=self.public_url, ASIDE=self.asides)
        if self.is_private:
            self.app.config["TRUSTED_HOSTS"] = [*LOOPBACK_NAMES, name]
        # Only a proxy on this machine is believed about whose request it passes on.
        is_proxied = bool(url) and address.is_loopback
        self._proxy = (
            {"trusted_proxy": host, "trusted_proxy_headers": {"x-forwarded-for"}}
            if is_proxied
            else {}
        )

    def set_up_link(self) -> str:
        self.app.config["SET_UP_TOKEN"] = token = secrets.token_urlsafe(18)
        return f"{self.app.config['URL'] or self.local_url}/set-up/{token}"

    def run(self) -> None:
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news
        # A thread that computes then holds up one that only saves for less long.
        usual_interval, stopping = sys.getswitchinterval(), threading.Event()
        sys.setswitchinterval(0.0005)
        server = create_server(
            self.app,
            sockets=[self.listener],
            threads=_THREADS,
            connection_limit=_most_connections(),
            asyncore_use_poll=True,
            channel_timeout=60,
            max_request_body_size=2 * MOST_UPLOAD_BYTES,  # the page tells of the real limit
            **self._proxy,
        )
        upkeep = Upkeep(self.site)
        # Apart, so that a long sweep is not taken for an outage.
        clocks = [
            threading.Thread(target=_repeat, args=[job, upkeep, stopping], daemon=True)
            for job in (partial(note_running, self.site), partial(self._keep_up, upkeep))
        ]
        with kept_open(self.site.file):
            with upkeep.surviving():
                note_running(self.site)  # before any page or sweep ends a quiz
            for clock in clocks:
                clock.start()
            try:
                server.run()
            finally:
                stopping.set()
                for clock in clocks:
                    clock.join(10)
                for aside in self.asides.values():
                    aside.stop()
                sys.setswitchinterval(usual_interval)

    def _keep_up(self, upkeep: Upkeep) -> None:
        upkeep.sweep()
        for aside in self.asides.values():
            aside.stop_if_idle()


def _repeat(job: Callable[[], None], upkeep: Upkeep, stopping: threading.Event) -> None:
    while not stopping.is_set():
        with upkeep.surviving():
            job()
        stopping.wait(_SWEEP_SECONDS)
