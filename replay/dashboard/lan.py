"""With --lan, only a browser that has come by a link with the passcode gets in."""

import secrets
from collections.abc import Mapping

import streamlit as st
from starlette.middleware.base import RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from replay.dashboard.settings import settings
from replay.locales import both_languages

# Streamlit's empty page, which holds nothing of ours. What then fills it is guarded by `admitted`.
_OPEN_PATHS = ("/", "/favicon.png", "/manifest.json", "/_stcore/health", "/_stcore/host-config")
_OPEN_FOLDER = "/static/"


def admitted() -> bool:
    """May this tab see the dashboard? The link alone is enough, for a browser that refuses cookies."""
    passcode = settings().passcode
    if not passcode:
        return True
    if not st.session_state.get("admitted"):
        st.session_state.admitted = _has_passcode(passcode, st.query_params.to_dict(), st.context.cookies)
    return bool(st.session_state.admitted)


async def require_passcode(request: Request, respond: RequestResponseEndpoint) -> Response:
    """Guards downloads and uploads. Their addresses have no passcode in them, so the page leaves it in a cookie."""
    passcode = settings().passcode
    if not passcode:
        return await respond(request)
    path = request.scope["path"]
    has_passcode = _has_passcode(passcode, request.query_params, request.cookies)
    if not (has_passcode or path in _OPEN_PATHS or path.startswith(_OPEN_FOLDER)):
        return PlainTextResponse("\n".join(both_languages("app.locked")), status_code=403)
    response = await respond(request)
    if has_passcode and path == "/":
        response.set_cookie(_cookie_name(), passcode, httponly=True)
    return response


def _has_passcode(passcode: str, query: Mapping[str, str], cookies: Mapping[str, str]) -> bool:
    offers = (query.get("key", ""), cookies.get(_cookie_name(), ""))
    return any(secrets.compare_digest(offer.encode(), passcode.encode()) for offer in offers)


def _cookie_name() -> str:
    """Cookies ignore ports, so two dashboards on one computer need different names."""
    return f"koudi_key_{st.get_option('server.port')}"
