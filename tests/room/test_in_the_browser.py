"""Phones, the television and what all pages share, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.room.room import Room, admit
from tests.room.tour import FACES, NAMES

# A test machine has no voices, so these stand in for the browser's and keep what they are asked to say.
VOICES = """
window.spoken = [];
window.SpeechSynthesisUtterance = class extends EventTarget { constructor(text) { super(); this.text = text; } };
speechSynthesis.getVoices = () => [
    { name: "cloud", lang: "vi-VN", localService: false },
    { name: "Linh", lang: "vi-VN", localService: true },
];
speechSynthesis.speak = ({ text, voice }) => spoken.push([voice.name, text]);
"""
ENTER_WHILE_COMPOSING = {"type": "keyDown", "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 229}


@pytest.fixture
def open_room(start_server, open_page):
    return lambda names=("Bà", "Lan", "Tí"), **rules: Room(start_server("--lan"), open_page, list(names), rules)


def test_a_phone_types_its_own_chip_and_keeps_its_player(open_room):
    room = open_room(["Bà", "<b>Lan</b>"])
    room.enter("set-token-value", token_value=1000)
    phone = admit(room.open_console(), room.open_phone(), "<b>Lan</b>")
    expect(phone.locator("#purse h2")).to_have_text("<b>Lan</b>")

    phone.get_by_role("button", name="Another amount").click()
    typed = phone.locator("dialog input")
    typed.fill("7.5k")
    phone.keyboard.press("Enter")
    expect(phone.locator("dialog .problem")).to_contain_text("“7.5k” is not a multiple of 1,000")
    expect(typed).to_have_value("7.5k")
    typed.fill("7.000")
    phone.keyboard.press("Enter")
    phone.locator("[data-spot=fish]").click()
    expect(phone.locator("[data-spot=fish] .own-bet")).to_have_text("7k")

    phone.get_by_title("Tiếng Việt").click()
    expect(phone.locator("#purse .balance")).to_have_text("100.000")
    expect(phone.locator("[data-spot=fish]")).to_contain_text("cả bàn 7k")
    phone.get_by_role("button", name="Hoàn tác").click()
    expect(phone.locator("[data-spot=fish] .own-bet")).to_be_hidden()


def test_a_phone_that_is_turned_down_or_removed_is_told(open_room):
    room = open_room()
    console, phone = room.open_console(), room.open_phone()
    phone.get_by_role("button", name="Bà").click()
    expect(console.locator(".admission")).to_contain_text(phone.locator(".waiting b").inner_text())
    console.get_by_role("button", name="Refuse").click()
    expect(phone.locator(".toast")).to_contain_text("no longer asking to be Bà")

    admit(console, phone, "Tí")
    console.goto(f"{room.server.url}/devices")
    console.locator("li", has_text="Tí").get_by_role("button", name="Remove").click()
    console.locator("dialog").get_by_role("button", name="Remove").click()
    expect(phone.locator("#playing")).to_have_count(0)


def test_the_television_calls_the_roll_with_a_local_voice(open_room):
    room = open_room()
    television = room.open_television(locale="vi-VN")
    television.add_init_script(VOICES)
    room.type_code(television)
    room.book("unheard", game="bau-cua", dice=["stag"] * 3)
    expect(television.locator(".call h2")).to_have_text("Ba nai")
    television.locator("#call-aloud").click()
    room.book("heard", game="bau-cua", dice=["fish", "crab", "crab"])
    expect(television.locator(".call h2")).to_have_text("Hai cua, một cá")
    room.call("POST", f"/api/nights/{room.night}/rounds/heard/void", {"reason": "nhầm"})
    expect(television.locator("#strip")).to_contain_text("Ba nai")
    assert television.evaluate("spoken") == [["Linh", "Chúc mừng năm mới!"], ["Linh", "Hai cua, một cá"]]

    television.get_by_role("button", name="English").click()
    expect(television.get_by_role("button", name="Call aloud")).to_have_attribute("aria-pressed", "true")
    expect(television.locator("#standings table")).to_be_visible()
    room.book("no-voice", game="bau-cua", dice=["gourd"] * 3)
    expect(television.locator(".toast")).to_contain_text("no English voice")


def test_the_television_fits_a_full_table_and_follows_to_the_next_night(open_room):
    room = open_room(NAMES)
    television = room.type_code(room.open_television())
    bets = {player["id"]: dict.fromkeys(FACES, 10) for player in room.players().values()}
    room.book("everything", game="bau-cua", dice=["fish", "crab", "stag"], bets=bets)
    expect(television.locator(".result")).to_have_count(len(NAMES))
    for part in ("#stage", "#standings"):
        assert television.locator(part).evaluate("(part) => part.scrollHeight - part.clientHeight") <= 1

    room.call("POST", "/api/nights", {"name": "Mùng Hai", "players": ["Bà", "Lan"]})
    expect(television.locator("h1")).to_have_text("Mùng Hai")


def test_a_full_tables_reasons_take_turns_at_a_readable_size(open_room):
    room = open_room(NAMES)
    television = room.open_television()
    television.clock.install()
    room.type_code(television)
    bets = {player["id"]: {"crab": 5, "gourd": 2} for player in room.players().values()}
    room.book("crowded", game="bau-cua", dice=["fish", "crab", "stag"], bets=bets)
    shown = []
    for turn in ("1/2", "2/2"):
        expect(television.locator(".turn")).to_have_text(turn)
        shown += television.locator(".result:visible .name").all_inner_texts()
        assert television.locator(".why").first.evaluate("(why) => parseFloat(getComputedStyle(why).fontSize)") > 25
        assert television.locator("#stage").evaluate("(part) => part.scrollHeight - part.clientHeight") <= 1
        television.clock.fast_forward(5000)
    assert sorted(shown) == sorted(NAMES)


def test_a_silent_server_is_called_lost(open_room):
    room = open_room()
    phone = room.open_phone()
    phone.clock.install()
    phone.reload()
    expect(phone.locator("#names button")).to_have_count(3)
    phone.route("**/events?*", lambda request: request.abort())
    phone.clock.fast_forward(13_000)  # as on a Wi-Fi that has gone, where the connection never closes
    expect(phone.locator("#lost-server")).to_be_visible()
    phone.unroute("**/events?*")
    expect(phone.locator("#lost-server")).to_be_hidden()


def test_enter_in_an_input_method_does_not_submit(open_room):
    room = open_room()
    page = room.open_console()
    page.goto(f"{room.url}/people")
    keyboard = page.context.new_cdp_session(page)
    page.locator("#join input").focus()
    keyboard.send("Input.imeSetComposition", {"text": "Ut", "selectionStart": 2, "selectionEnd": 2})
    keyboard.send("Input.dispatchKeyEvent", ENTER_WHILE_COMPOSING)
    keyboard.send("Input.insertText", {"text": "Út"})
    page.keyboard.type(" Nhỏ")
    page.keyboard.press("Enter")
    expect(page.locator(".person h2").last).to_have_text("Út Nhỏ")
    assert list(room.players()) == ["Bà", "Lan", "Tí", "Út Nhỏ"]
