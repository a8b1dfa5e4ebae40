"""What both steps need of DingTalk's HTTP API."""

import http.client
import json
import os
import re
import urllib.error
import urllib.request
from pathlib import Path
from typing import Any

Record = dict[str, Any]


class Failure(Exception):
    """Says nothing that the server or a library wrote, since either may repeat a secret."""

    def __init__(self, problem: str, status: int = 0) -> None:
        super().__init__(problem)
        self.status = status


class NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *_: object, **__: object) -> None:
        return None


def base_url(settings: Record) -> str:
    # From the environment and not by ${...}, so that a stranger's .env cannot say where the secret goes.
    base = settings.get("base_url") or os.environ.get("DINGTALK_BASE_URL") or "https://api.dingtalk.com"
    return str(base).rstrip("/")


def post(address: str, body: Record, *wanted: str, token: str = "") -> list[str]:
    """The fields `wanted` of the reply."""
    headers = {"Content-Type": "application/json", "Accept": "application/json"}
    headers |= {"x-acs-dingtalk-access-token": token} if token else {}
    try:
        request = urllib.request.Request(address, json.dumps(body, ensure_ascii=False).encode(), headers)
        with urllib.request.build_opener(NoRedirects).open(request, timeout=15) as reply:
            fields = json.load(reply)
            return [str(fields[name]) for name in wanted]
    except urllib.error.HTTPError as error:
        raise Failure(f"HTTP {error.code}", error.code) from None
    except (OSError, http.client.HTTPException):
        raise Failure("no connection") from None
    except (ValueError, KeyError, TypeError):
        raise Failure(f"no {' and '.join(wanted)} came back") from None


def ids_in(setting: object) -> list[str]:
    """Of a list, or of text with commas between."""
    return re.findall(r"[^,\s]+", ",".join(map(str, setting)) if isinstance(setting, list) else str(setting or ""))


def with_names_for_links(text: str) -> str:
    link = r"(?<!\\)\[\[([^\[\]|\n]+)(?:\|([^\[\]\n]+))?\]\]"
    return re.sub(link, lambda found: found[2] or Path(found[1]).name.removesuffix(".md"), text)
