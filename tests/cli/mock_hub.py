"""A model hub on the loopback interface, which sends files through a redirect as the real one does."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


class Handler(BaseHTTPRequestHandler):
    def reply(self, status, body=b"", sent=None, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[:sent])

    def do_GET(self):
        hub, path = self.server, urlsplit(self.path).path
        hub.paths.append(self.path)
        if path == "/api/models/acme/tiny/tree/main":
            return self.reply(200, json.dumps(hub.listing).encode())
        if "/resolve/" in path:
            return self.reply(302, Location="/store/" + path.split("/", 5)[5])
        name = path.removeprefix("/store/")
        if name not in hub.files:
            return self.reply(404)
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if hub.has_ranges else 0
        if name != "model.safetensors":
            return self.reply(200, hub.files[name])
        hub.starts.append(start)
        return self.reply(206 if start else 200, hub.files[name][start:], hub.cuts.pop(0) if hub.cuts else None)

    def log_message(self, *_):
        pass


class MockHub(ThreadingHTTPServer):
    """It lists acme/tiny. `cuts` are the bytes after which the next transfers of the weights break off."""

    def __init__(self, files, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.files, self.paths, self.starts, self.cuts, self.has_ranges = files, [], [], [], True
        self.listing = [{"path": name, "size": len(content)} for name, content in files.items()]
        self.listing[-1]["lfs"] = {"oid": hashlib.sha256(files["model.safetensors"]).hexdigest()}
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
