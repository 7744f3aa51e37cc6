"""Turns a refusal into an answer: JSON for programs and scripts, a page for people."""

import json

from flask import Flask, Response, current_app, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException

from scoring.refusal import Refusal
from server.web.words import refusal_text

STATUSES = {
    "not-signed-in": 401,
    "wrong-key": 401,
    "cross-site": 403,
    "needs-https": 403,
    "not-allowed": 403,
    "body-too-large": 413,
    "too-many-streams": 429,
    "too-many-tries": 429,
    "folder-not-writable": 507,
}
_HTTP_CODES = {404: "no-such-page", 405: "wrong-method", 500: "server-fault"}


def init_app(app: Flask) -> None:
    app.config["STATUSES"] = dict(STATUSES)
    app.register_error_handler(Refusal, _refuse)
    app.register_error_handler(HTTPException, _refuse_http)


def _refuse(refusal: Refusal) -> Response:
    return _answer(refusal, current_app.config["STATUSES"].get(refusal.code, 400))


def _refuse_http(error: HTTPException) -> Response:
    status = error.code or 400
    response = _answer(Refusal(_HTTP_CODES.get(status, "bad-request")), status)
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def _answer(refusal: Refusal, status: int) -> Response:
    if _wants_page():
        page = "devices/sign_in.html" if status == 401 else "error.html"
        response = make_response(render_template(page, message=refusal_text(refusal), code=refusal.code))
    else:
        values = json.loads(json.dumps(refusal.values, default=str))
        response = jsonify(error=refusal_text(refusal), code=refusal.code, values=values)
    response.status_code = status
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _wants_page() -> bool:
    """A browser that follows a link asks for HTML, and tetmat's scripts for JSON. For the rest the path decides."""
    if request.path.startswith("/api/"):  # Java asks for text/html by default; only browsers add this
        return "application/xhtml+xml" in request.accept_mimetypes.values()
    asked = request.accept_mimetypes.best
    if asked in ("text/html", "application/json"):
        return asked == "text/html"
    return not request.path.startswith("/ui/")
