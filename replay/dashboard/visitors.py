"""Tells one browser from another, across tabs and reloads, by a cookie."""

import re
import secrets

import streamlit as st
from starlette.middleware.base import RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import Response

_COOKIE = "koudi_visitor"
_LIFETIME_SECONDS = 400 * 24 * 60 * 60  # the longest that browsers allow; each visit renews it


def visitor_id() -> str | None:
    """32 hex digits, safe in a file name. None for a browser that refuses cookies."""
    return _well_formed(st.context.cookies.get(_COOKIE))


async def give_visitor_cookie(request: Request, respond: RequestResponseEndpoint) -> Response:
    """The cookie goes out with the page, so the connection that the page then opens already carries it."""
    response = await respond(request)
    if request.url.path == "/":
        visitor = _well_formed(request.cookies.get(_COOKIE)) or secrets.token_hex(16)
        response.set_cookie(_COOKIE, visitor, max_age=_LIFETIME_SECONDS, httponly=True)
    return response


def _well_formed(cookie: object) -> str | None:
    if isinstance(cookie, str) and re.fullmatch("[0-9a-f]{32}", cookie):
        return cookie
    return None
