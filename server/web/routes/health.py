"""Whether tetmat is up."""

from flask import Blueprint

from server.web.roles import public

blueprint = Blueprint("health", __name__)


@blueprint.get("/api/health")
@public
def health() -> dict[str, str]:
    """Answers once tetmat is ready. Needs no key."""
    return {"status": "ok"}
