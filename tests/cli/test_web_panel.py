"""The hosts' panels, which are MCP Apps, in a frame of a page that plays the host for the real MCP server."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import browser
from hosts import Host, connect
from service import wait_until

chromium = browser.chromium

# As a host does, it sandboxes the panel, lets it reach nothing, and sends the result of the call that opened it.
HOST = """<!doctype html>
<link rel="icon" href="data:,">
<iframe sandbox="allow-scripts" width="520" height="900" style="border: 0"></iframe>
<script>
const frame = document.querySelector("iframe");
const policy = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'";
const send = (message) => frame.contentWindow.postMessage({ jsonrpc: "2.0", ...message }, "*");
const heard = [];

function play({ html, result, hello }) {
  addEventListener("message", async ({ data }) => {
    const { id, method, params } = data;
    heard.push(data);
    if (method === "ui/initialize") send({ id, result: { protocolVersion: params.protocolVersion, ...hello } });
    if (method === "ui/notifications/size-changed") frame.height = params.height;
    if (method === "ui/notifications/initialized") {
      send({ method: "ui/notifications/tool-input", params: { arguments: {} } });
      send({ method: "ui/notifications/tool-result", params: result });
    }
    if (method !== "tools/call") return;
    if (!hello.hostCapabilities.serverTools) return send({ id, error: { code: -32601, message: "Method not found" } });
    send({ ...(await (await fetch("/", { method: "POST", body: JSON.stringify(params) })).json()), id });
  });
  frame.srcdoc = html.replace("<title>", `<meta http-equiv="Content-Security-Policy" content="${policy}"><title>`);
}
</script>
"""


class Relay(BaseHTTPRequestHandler):
    def do_GET(self):
        self.reply("text/html", HOST)

    def do_POST(self):
        params = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.reply("application/json", json.dumps(self.server.mcp.ask("tools/call", **params)))

    def reply(self, kind, text):
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def host(reme):
    return Host(reme)


@pytest.fixture
def show(reme, host, chromium):
    """Calls a tool and opens its panel. The browser is then inside the frame."""
    with connect(reme) as mcp, ThreadingHTTPServer(("127.0.0.1", 0), Relay) as server:
        server.mcp = mcp
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

        def open_panel(tool, calls_tools=True):
            uri = mcp.tools()[tool]["_meta"]["ui"]["resourceUri"]
            html = mcp.ask("resources/read", uri=uri)["result"]["contents"][0]["text"]
            hello = {
                "hostInfo": {"name": "test", "version": "1"},
                "hostCapabilities": {"serverTools": {}} if calls_tools else {},
                "hostContext": {"theme": "dark"},
            }
            chromium.driver.get(f"http://127.0.0.1:{server.server_port}/")
            chromium.script("play(arguments[0])", {"html": html, "result": mcp.call(tool), "hello": hello})
            wait_until(lambda: chromium.script("return heard.length"))
            chromium.driver.switch_to.frame(0)
            return chromium

        yield open_panel
        errors = chromium.errors()
        chromium.driver.get("about:blank")
        server.shutdown()
    assert errors == []


def as_host(page, source):
    page.driver.switch_to.default_content()
    result = page.script(source)
    page.driver.switch_to.frame(0)
    return result


def retype(page, name, text):
    field = page.find(f"[name={name}]:enabled")
    field.clear()
    field.send_keys(text)


def saved(host):
    return json.loads((host.folder / "config.json").read_text())


def test_the_status_is_shown_and_refreshed(reme, host, show):
    page = show("reme_status")
    page.find("#summary", str(reme.root))
    (other := reme.home / "<b>other").mkdir()
    host.configure(workspace=str(other))
    page.click("button:enabled", "Refresh")
    page.find("#summary", "<b>other")


def test_a_host_that_relays_no_calls_still_gets_the_status(reme, show):
    page = show("reme_status", calls_tools=False)
    page.find("#summary", str(reme.root))
    assert not page.all("button")


def test_the_panel_takes_the_theme_of_the_host(reme, show):
    page = show("reme_status")
    summary = page.find("#summary", str(reme.root))
    assert page.style(summary, "color") == "rgb(255, 255, 255)"
    as_host(page, "send({method: 'ui/notifications/host-context-changed', params: {theme: 'light'}})")
    wait_until(lambda: page.style(summary, "color") == "rgb(0, 0, 0)")


def test_the_frame_is_fitted_and_closed(reme, show):
    page = show("reme_status")
    page.find("#summary", str(reme.root))
    wait_until(lambda: page.script("return innerHeight < 600 && document.documentElement.scrollHeight <= innerHeight"))
    as_host(page, "send({id: 'bye', method: 'ui/resource-teardown', params: {}})")
    assert wait_until(lambda: as_host(page, "return heard.find(({id}) => id === 'bye')"))["result"] == {}


def test_settings_are_saved_and_a_bad_one_is_explained(host, show):
    page = show("reme_settings_read")
    before = saved(host)
    retype(page, "searchLimit", "0")
    page.click("button:enabled", "Save")
    page.find("#notice", "searchLimit")
    assert saved(host) == before
    retype(page, "searchLimit", "7")
    page.click("[name=autoRecall]")
    page.click("button:enabled", "Save")
    page.find("#notice", "Saved.")
    assert saved(host) == before | {"searchLimit": 7, "autoRecall": False}
    assert page.all("[name=workspace]:disabled")


def test_an_emptied_number_is_not_saved(host, show):
    page = show("reme_settings_read")
    before = saved(host)
    retype(page, "searchLimit", "7\b")
    page.click("button:enabled", "Save")
    page.find("#notice", "needs a number")
    assert saved(host) == before


def test_a_fault_in_the_settings_is_shown(host, show):
    host.configure(searchLimit="many")
    show("reme_settings_read").find("#problems", "searchLimit")


def test_the_memory_is_consolidated(reme, show):
    reme.run("reme", "remember", "text=We decided that the staging database runs on port 6543.")
    page = show("reme_settings_read")
    page.click("button:enabled", "Consolidate now")
    page.find("#notice", "digest/")
    assert reme.files("digest/**/*.md")
