"""Which nights belong to one Tết."""

from datetime import date

from ledger import NightSummary


def tet_year(summary: NightSummary) -> int:
    """Tết falls in January or February, so the parties of November and December lead up to the next one."""
    return summary.started.year + (summary.started.month >= 11)


def chosen_nights(
    nights: list[NightSummary], year: int | None, first: date | None, last: date | None
) -> list[NightSummary]:
    """The nights begun between two days if either is given; else those of one Tết, by default the latest."""
    if first or last:
        return [each for each in nights if (first or date.min) <= each.started.date() <= (last or date.max)]
    year = year or max(map(tet_year, nights), default=None)
    return [each for each in nights if tet_year(each) == year]
