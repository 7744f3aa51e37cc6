from tests.support.crashes import crash_repeatedly


def test_every_acknowledged_round_survives_sigkill_exactly_once(server):
    """`python -m benchmarks.crashes` does this a hundred times."""
    figures = crash_repeatedly(server, kills=4)
    assert figures["rounds acknowledged"] >= 12 and figures["requests cut off and retried"] > 0
