from playwright.sync_api import expect


def test_the_printed_link_signs_in_once(server, open_page):
    page = open_page(server.first_link)
    assert "#" not in page.url
    assert page.request.get(f"{server.url}/ui/qr/players.svg").json()["code"] == "network-off"

    latecomer = open_page(f"{server.url}/sign-in")
    latecomer.goto(server.first_link)
    expect(latecomer.get_by_role("alert").filter(has_text="works only once")).to_be_visible()

    assert latecomer.goto(f"{server.url}/devices").status == 401
    latecomer.get_by_text("I have the dealer's key").click()
    latecomer.get_by_label("Dealer's key").fill(server.key)
    latecomer.get_by_role("button", name="Sign in").click()
    expect(latecomer.get_by_role("heading", name="Devices")).to_be_visible()
