"""Finding a time zone by its name or its city."""

from functools import cache
from zoneinfo import available_timezones

from wergild.rules.names import pick, suggest


@cache
def _zones() -> list[str]:
    """Places only: EST ignores daylight saving, and Etc/GMT+2 is two hours behind."""
    places = (name for name in available_timezones() if "/" in name and name[:4] != "Etc/")
    return ["UTC", *sorted(places)]


def _spaced(name: str) -> str:
    return name.replace("_", " ")


def zone_named(typed: str) -> str:
    def names(zone: str) -> tuple[str, ...]:
        return zone, _spaced(zone), _spaced(zone.rpartition("/")[2])

    return pick(_spaced(typed), _zones(), names, "time zone or city")


def zones_like(typed: str) -> list[str]:
    return suggest(_spaced(typed), _zones(), _spaced)
