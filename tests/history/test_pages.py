import html
import re
from datetime import datetime
from pathlib import Path

import pytest

from ledger import Mark, Sighting
from ledger.highlights import CameraScore, highlights
from ledger.timeline import timeline
from scoring.actions import Correct, FinalCount, Join, Void
from server.web.review.chart import balance_chart
from tests.support.nights import BU, NINE, Evening

SAMPLE = Path(__file__).parents[1] / "ledger" / "formats" / "1.tetmat"


def words(response):
    assert response.status_code == 200, response.text
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", response.text)).split())


@pytest.mark.parametrize("language", ["en", "vi"])
def test_every_link_works_for_a_night_with_every_kind_of_entry(client, language):
    assert client.post("/ui/keeping/restore", data=SAMPLE.read_bytes()).json["good"]
    waiting, seen = ["/history"], set()
    while waiting:
        if (url := waiting.pop()) not in seen:
            seen.add(url)
            with client.get(url, headers={"Accept-Language": language}) as response:
                assert response.status_code == 200, url
                if response.mimetype == "text/html":
                    waiting += re.findall(r'href="(/(?:history|settle|keeping|api|ui/history)[^"#]*)', response.text)
    assert len(seen) >= 22


def test_why_someone_lost_40_in_a_round(services, client):
    table = Evening(services.ledger, names=["An", "<b>Bình</b>", "Chi"], multipliers=True)
    table.roll({table.c: {"crab": 1}})
    table.play("cao-cai", "r2", bets={table.b: 20}, hands={table.a: "JS JH KD", table.b: NINE})
    for page in (f"players/{table.b}", "rounds/r2"):
        response = client.get(f"/history/{table.id}/{page}")
        assert "Ba cào beats 9" in words(response) and "× 2 for ba cào −40" in words(response)
        assert "<b>Bình" not in response.text


def test_rounds_are_filtered_and_paged(services, client):
    table = Evening(services.ledger)
    table.play("cao-cai", bets={table.b: 1}, hands={table.a: NINE, table.b: BU})
    table.roll({table.c: {"crab": 1, "gourd": 2}})  # took part, though nothing moved
    for _ in range(40):
        table.roll()

    def listed(query):
        text = words(client.get(f"/history/{table.id}?{query}"))
        return [int(number) for number in re.findall(r"Round (\d+) (?:Bầu|Cào)", text)]

    assert listed("game=cao-cai") == listed(f"player={table.b}") == [1]
    assert listed(f"player={table.c}") == listed("number=2") == [2]
    assert listed("") + listed("page=99") == list(range(42, 0, -1))
    assert client.get(f"/history/{table.id}?game=poker").status_code == 400


def test_totals_run_over_one_tet_or_chosen_days(services, client):
    for day, won in (("2025-01-30", 1), ("2025-12-31", 20), ("2026-02-17", 300)):
        services.ledger.clock = lambda day=day: datetime.fromisoformat(f"{day}T20:00:00+07:00")
        table = Evening(services.ledger)
        table.play("free", changes={table.a: won, "supply": -won})
    assert "An 2 +320" in words(client.get("/history"))
    assert "An 1 +1 " in words(client.get("/history?year=2025"))
    assert "An 2 +21 " in words(client.get("/history?last=2025-12-31"))
    assert "No night was played on those days" in words(client.get("/history?first=2027-01-01"))


def test_highlights_follow_voids_and_corrections(services):
    table = Evening(services.ledger)
    bets = {table.b: {"crab": 5}}

    def read(*faces):
        return [
            Sighting(
                None, (9, 9), tuple(Mark(None, *pair) for pair in zip(faces, ["crab", "crab", "fish"], strict=True))
            )
        ]

    table.roll(bets, id="right", sightings=read("crab", "crab", "fish"))
    table.roll({table.c: {"crab": 50}, table.b: {"gourd": 1}}, id="voided", sightings=read("stag", "stag", "stag"))
    table.roll(bets, id="fixed at the table", sightings=read("crab", "stag", "fish"))
    table.roll()
    table.roll(bets, id="fixed later", sightings=read("crab", "crab", "fish"))
    table.do(Void("voided"))
    table.do(Correct("fixed later", table.round("bau-cua", dice="crab crab crab", bets=bets)))
    with services.ledger.reading(table.id) as rows:
        found = highlights(rows, timeline(rows))
    assert (found.biggest_win[:2], found.longest_streak[:2]) == ((table.b, 15), (table.b, 3))
    assert found.faces == {"crab": 9, "fish": 3}
    assert found.camera == CameraScore(rounds=3, rounds_right=1, marks=9, marks_right=7)


def test_the_chart_ends_on_each_balance_and_a_late_joiner_starts_late(services):
    table = Evening(services.ledger, names=["An", "Bình"])
    table.roll({table.b: {"crab": 50}})
    table.do(Join("Chi"))
    table.roll()
    table.do(FinalCount({table.a: 0}))
    with services.ledger.reading(table.id) as rows:
        chart = balance_chart(rows.state(), timeline(rows))
    tokens = {y: level for level, y in chart.levels}
    drawn = [[tokens[int(point.split(",")[1])] for point in trace.points.split()] for trace in chart.traces]
    assert drawn == [[100, 100, 100, 0], [100, 200, 200, 200], [100, 100]]


def test_a_night_with_nothing_in_it_has_its_pages(services, client):
    assert "No night has been played yet" in words(client.get("/history"))
    table = Evening(services.ledger, tokens=0, broke="tab")
    for _ in range(2):
        for page in ("", "/print", f"/players/{table.a}"):
            assert "Mùng 1" in words(client.get(f"/history/{table.id}{page}"))
        table.roll()


def test_a_round_voided_by_mistake_is_booked_again_once(services, client):
    table = Evening(services.ledger)
    table.roll({table.b: {"crab": 5}}, id="r1")
    url = f"/ui/history/{table.id}/rounds/r1/again"
    assert client.post(url).json["code"] == "round-stands"
    table.do(Void("r1"))
    assert client.post(url).json == client.post(url).json
    assert (table.balances[1], table.night.played) == (110, 1)
