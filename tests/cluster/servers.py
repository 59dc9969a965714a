"""A real S3 server, and a proxy that watches and spoils what is asked of it. Both on loopback."""

import contextlib
import copy
import http.client
import http.server
import json
import pathlib
import socket
import subprocess
import threading
import time

KEY = "dummy-key-id"
SECRET = "dummy-secret-key"
BUCKET = "tables"
ROLES = ("master", "volume", "filer", "s3")


def free_ports(count):
    with contextlib.ExitStack() as stack:
        servers = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        return [server.getsockname()[1] for server in servers]


def ask(port, method, path, body=None, headers=()):
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=30)) as client:
        client.request(method, path, body, dict(headers))
        reply = client.getresponse()
        return reply.status, reply.getheaders(), reply.read()


@contextlib.contextmanager
def seaweedfs(folder):
    """Gives the port of its S3 gateway, once BUCKET takes objects."""
    names = [f"{role}.port{grpc}" for role in ROLES for grpc in ("", ".grpc")]
    ports = dict(zip(names, free_ports(len(names)), strict=True))
    identity = {
        "name": "tests",
        "credentials": [{"accessKey": KEY, "secretKey": SECRET}],
        "actions": ["Admin", "Read", "Write", "List"],
    }
    (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
    # Just after its start, it takes seconds over each volume.
    (folder / "master.toml").write_text("[master.volume_growth]\ncopy_1 = 1\n")
    command = [
        *["weed", "server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1"],
        *["-master.telemetry=false", "-master.volumeSizeLimitMB=1024", "-volume.max=32"],
        *["-filer", "-filer.localSocket=filer.sock"],
        *["-s3", "-s3.config=s3.json", "-s3.localSocket=s3.sock", "-s3.port.iceberg=0"],
        *[f"-{name}={port}" for name, port in ports.items()],
    ]

    def is_ready():
        with contextlib.suppress(OSError):
            stored = ask(ports["filer.port"], "PUT", f"/buckets/{BUCKET}/ready", b"ready")[0]
            return stored == 201 and ask(ports["s3.port"], "GET", "/")[0] == 403
        return False

    log = folder / "log"
    with (
        log.open("w") as out,
        subprocess.Popen(command, cwd=folder, stdout=out, stderr=out) as weed,
    ):
        try:
            wait_until(lambda: weed.poll() is not None or is_ready())
            assert weed.poll() is None, log.read_text()
            yield ports["s3.port"]
        finally:
            weed.kill()
            for role in ROLES:
                left = f"/tmp/seaweedfs-{role}-grpc-{ports[f'{role}.port.grpc']}.sock"
                pathlib.Path(left).unlink(missing_ok=True)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Request(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def forward(self):
        return ask(self.server.upstream, self.command, self.path, self.body, self.headers.items())

    def relay(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = copy.copy(self)  # This object serves all the requests of a connection.
        self.server.requests.append(request)
        status, headers, body = self.server.answer(request)
        request.reply_bytes = len(body)
        with contextlib.suppress(ConnectionError):
            self.send_response_only(status)
            for name, value in {"Content-Length": len(body), **dict(headers)}.items():
                if name != "Transfer-Encoding":
                    self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    do_GET = do_HEAD = do_PUT = do_POST = do_DELETE = relay


class Proxy(http.server.ThreadingHTTPServer):
    """Set `answer` to a function from a Request to a status, headers and a body."""

    request_queue_size = 128

    def __init__(self, upstream):
        super().__init__(("127.0.0.1", 0), Request)
        self.upstream = upstream
        self.requests = []
        self.answer = Request.forward
        self.options = {"endpoint": f"http://127.0.0.1:{self.server_port}"}
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
