"""Bad Wi-Fi: a proxy on loopback that delays writes, cuts the link and loses replies."""

from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from playwright.sync_api import Error as PageError


class Wifi(ThreadingHTTPServer):
    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), Relay)
        self.upstream, self.url = server.port, f"http://127.0.0.1:{self.server_port}"
        self.flowing = Event()
        self.posts = []  # the paths of those that reached the server
        self.dropped = []  # the writes that did not, as they were sent
        self.mend()

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.mend()
        self.shutdown()
        self.server_close()

    def mend(self):
        self.cut = self.drops_writes = self.loses_replies = False
        self.flowing.set()

    @contextmanager
    def lagging(self):
        """Writes arrive, but their replies come only after the block."""
        self.flowing.clear()
        yield
        self.flowing.set()

    @contextmanager
    def forward(self, method, path, body, headers):
        with closing(HTTPConnection("127.0.0.1", self.upstream, timeout=30)) as connection:
            connection.request(method, path, body, headers)
            with connection.getresponse() as reply:
                yield reply


class Relay(BaseHTTPRequestHandler):
    """One request to a connection, which is simply closed if its reply is not to come."""

    def relay(self):
        wifi, is_write = self.server, self.command == "POST"
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = self.command, self.path, body, dict(self.headers)
        if wifi.cut or (is_write and wifi.drops_writes):
            wifi.dropped += [request] if is_write else []
            return
        with suppress(OSError, HTTPException), wifi.forward(*request) as reply:
            if is_write:
                is_lost = wifi.loses_replies
                wifi.posts.append(self.path)
                wifi.flowing.wait()
                if is_lost:
                    return
            self.send_response_only(reply.status)
            for name, value in reply.getheaders():
                if name.lower() != "transfer-encoding":
                    self.send_header(name, value)
            self.send_header("Connection", "close")
            self.end_headers()
            while (chunk := reply.read1()) and not wifi.cut:
                self.wfile.write(chunk)

    do_GET = do_POST = relay


def reconnect(wifi, page):
    """Saves waiting for the next retry."""
    wifi.mend()
    page.wait_for_function("() => !outbox.sending")
    with suppress(PageError):  # its own timer may have sent the write, and led to another page
        page.evaluate("dispatchEvent(new Event('online'))")
