from playwright.sync_api import expect

from server.access import Role


def test_the_printed_link_signs_in_once(server, open_page):
    page = open_page(server.first_link)
    assert "#" not in page.url
    assert page.request.get(f"{server.url}/ui/qr/players.svg").json()["code"] == "network-off"

    latecomer = open_page(f"{server.url}/sign-in")
    latecomer.goto(server.first_link)
    expect(latecomer.get_by_role("alert").filter(has_text="works only once")).to_be_visible()
    assert latecomer.request.get(f"{server.url}/ui/qr/players.svg").status == 401


def test_a_phone_signs_in_over_https(start_server, open_page):
    server = start_server("--lan")
    page = open_page(server.link(Role.CAMERA, lan=True))
    assert page.url.startswith("https://127.0.0.1:")
    assert page.url.endswith("/camera")
    [cookie] = [cookie for cookie in page.context.cookies() if cookie["name"].startswith("tetmat-camera")]
    assert cookie["secure"]
    assert cookie["httpOnly"]
