"""Every route, with every role."""

import re

import pytest

from server.access import Role
from server.web.roles import is_public, roles_of

# What anyone but the dealer may reach. A route that is opened further must be added here, on purpose.
PUBLIC = {
    "GET /api/health",
    "GET /j/<code>",
    "GET /sign-in",
    "GET /static/<path:filename>",
    "POST /ui/screen-code",
    "POST /ui/sign-in",
}
OPEN_TO = {
    Role.GUEST: set(),
    Role.PLAYER: set(),
    Role.SCREEN: set(),
    Role.CAMERA: set(),
}


@pytest.fixture
def routes(app):
    """Each method of each route: its name, its view, and a path that reaches it."""
    return [
        (f"{method} {rule.rule}", app.view_functions[rule.endpoint], re.sub(r"<[^>]+>", _filler, rule.rule))
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD"}
    ]


def _filler(placeholder):
    choices = re.match(r"<any\(['\"]?([\w-]+)", placeholder[0])
    return choices[1] if choices else "1"


def _guard_code(browser, name, path, **headers):
    """Which guard, if any, turned the request away."""
    with browser.open(path, method=name.split()[0], headers={"Accept": "application/json"} | headers) as response:
        code = response.json.get("code") if response.is_json and response.status_code >= 400 else None
    return code if code in ("not-signed-in", "not-allowed", "cross-site", "unknown-host", "wrong-key") else None


def test_every_view_declares_who_may_call_it(routes):
    assert [name for name, view, _ in routes if not (is_public(view) or roles_of(view))] == []


def test_a_stranger_reaches_only_the_public_routes(routes, stranger):
    assert {name for name, _, path in routes if _guard_code(stranger, name, path) != "not-signed-in"} == PUBLIC


@pytest.mark.parametrize("role", OPEN_TO)
def test_a_role_reaches_only_its_own_routes(routes, client_as, role):
    browser = client_as(role)
    assert {name for name, _, path in routes if _guard_code(browser, name, path) is None} - PUBLIC == OPEN_TO[role]


def test_the_dealer_reaches_what_is_declared_for_the_dealer(routes, client_as, client):
    for caller in (client_as(Role.DEALER), client):
        for name, view, path in routes:
            expected = None if is_public(view) or Role.DEALER in roles_of(view) else "not-allowed"
            assert _guard_code(caller, name, path) == expected, name


def test_no_route_takes_a_write_from_another_site(routes, client_as):
    browsers = {role: client_as(role) for role in Role}
    for name, view, path in routes:
        for role in (roles_of(view) or Role) if not name.startswith("GET") else ():
            assert _guard_code(browsers[role], name, path, Origin="http://localhost:9") == "cross-site", name


def test_no_route_answers_to_another_host_name(routes, client):
    for name, _, path in routes:
        assert _guard_code(client, name, path, Host="tetmat.example") == "unknown-host", name


def test_a_view_that_declares_nothing_is_closed_even_to_the_dealer(app, client):
    app.get("/ui/forgotten")(lambda: "open")
    assert client.get("/ui/forgotten").status_code == 403
