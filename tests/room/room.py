"""A night with its dealer, a television and phones, each in a browser of its own."""

from playwright.sync_api import expect

from server.access import Role

PHONE = {"width": 360, "height": 740}
TELEVISION = {"width": 1920, "height": 1080}


class Room:
    def __init__(self, server, open_page, names, rules=None, locale="en-US"):
        self.server = server
        self._open_page = lambda url, **options: open_page(url, **{"locale": locale} | options)
        opening = {"name": "Mùng Một", "players": names, "tokens": 100, "rules": rules or {}}
        self.night = self.call("POST", "/api/nights", opening)["id"]
        self.url = f"{server.url}/nights/{self.night}"

    def call(self, method, path, body=None):
        status, answer = self.server.call(method, path, body)
        assert status in (200, 201), answer
        return answer

    def players(self):
        return {player["name"]: player for player in self.call("GET", f"/api/nights/{self.night}")["players"]}

    def id_of(self, name):
        return self.players()[name]["id"]

    def book(self, round_id, **played):
        dealer = self.call("GET", f"/api/nights/{self.night}")["dealer"]
        return self.call("POST", f"/api/nights/{self.night}/rounds", {"id": round_id, "dealer": dealer, **played})

    def enter(self, kind, **values):
        entry = {"id": f"{kind}-{len(self.players())}", "action": {"kind": kind, **values}}
        self.call("POST", f"/ui/nights/{self.night}/entries", entry)

    def open_console(self):
        return self._open_page(self.server.link(Role.DEALER, self.night))

    def open_television(self, **options):
        return self._open_page(f"{self.server.url}/tv", **TELEVISION, **options)

    def type_code(self, television):
        television.locator("[name=code]").fill(self.server.screen_code())
        television.keyboard.press("Enter")
        expect(television.locator("#standings table")).to_be_visible()
        return television

    def open_phone(self, **options):
        return self._open_page(self.server.link(Role.GUEST, self.night), **PHONE, **options)


def admit(console, phone, *names):
    """The phone asks for those players, and the dealer says yes to each."""
    for name in names:
        phone.locator("#names").get_by_role("button", name=name, exact=True).click()
    expect(console.locator(".admission")).to_have_count(len(names))
    for left in reversed(range(len(names))):
        console.locator(".admission .primary").first.click()
        expect(console.locator(".admission")).to_have_count(left)
    expect(phone.locator("#own button")).to_have_count(len(names))
    return phone


def roll(console, *faces):
    for face in faces:
        console.locator(f"[data-key='roll/{face}']").click()
