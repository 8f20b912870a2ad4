"""Time zones as people name them: by zone, city, country, abbreviation or offset, in English or Chinese."""

import re
import unicodedata
from datetime import timedelta, timezone, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo, available_timezones

import yaml
from babel import Locale
from babel.core import get_global

from agents.runtime.reading.slots import chinese_numbers_as_digits

_OFFSET = re.compile(r"(?:\b(?:utc|gmt) ?|(?<![\w:]))([+-]) ?(\d{1,2})(?::?([0-5]\d))?(?!\d)|([东西])(\d{1,2})区")
_LONGEST_NAME = 4  # words


def find_zone(text: str) -> str | None:
    """Returns a name for `zone_named`. The first call reads the tables, which takes a moment."""
    text = _folded(text).replace("−", "-")
    if found := _OFFSET.search(chinese_numbers_as_digits(text)):
        sign = "+" if (found[1] or found[4]) in "+东" else "-"
        hours = int(found[2] or found[5])
        return f"UTC{sign}{hours:02}:{found[3] or '00'}" if hours <= 14 else None
    names, words = _names(), re.findall(r"[a-z/'-]+", text)
    phrases = [" ".join(words[i : i + n]) for n in range(_LONGEST_NAME, 0, -1) for i in range(len(words) - n + 1)]
    phrases += [text[i : i + n] for n in range(7, 1, -1) for i in range(len(text)) if not text[i].isascii()]
    return next((names[phrase] for phrase in phrases if phrase in names), None)


def zone_named(name: str) -> tzinfo:
    if found := re.fullmatch(r"UTC([+-])(\d\d):(\d\d)", name):
        return timezone(timedelta(hours=int(found[1] + found[2]), minutes=int(found[1] + found[3])))
    return ZoneInfo(name)


@cache
def _names() -> dict[str, str]:
    """Later sources win. A country counts only if it has one zone."""
    zones, names = {zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/")}, {}
    for locale in map(Locale.parse, ("en", "zh")):
        for country, (first, *others) in get_global("territory_zones").items():
            if not others and first in zones and country in locale.territories:
                names[_folded(locale.territories[country])] = first
        names |= {
            _folded(one["city"]): zone for zone, one in locale.time_zones.items() if zone in zones and "city" in one
        }
    for zone in sorted(zones, key=lambda zone: (zone.startswith(("Europe/", "Asia/")), zone)):
        names |= {_folded(zone): zone, _folded(zone.rpartition("/")[2]): zone}
    for zone, more in yaml.safe_load((files("prompts") / "zones.yaml").read_bytes()).items():
        names |= dict.fromkeys(more.split(", "), zone)
    return names


def _folded(text: str) -> str:
    """Lower case, with no accents or underscores."""
    return "".join(
        char for char in unicodedata.normalize("NFKD", text.lower()) if not unicodedata.combining(char)
    ).replace("_", " ")
