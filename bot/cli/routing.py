"""`shoutan route`."""

import json

from agents.router import Message, route


def route_lines(as_json: bool) -> None:
    with open(0, encoding="utf-8-sig", errors="replace", closefd=False) as lines:
        for line in lines:
            found = route(Message(text=line.strip()))
            level, color = found.options.level, found.options.color
            slots = vars(found.options) | {
                "level": level and str(level),
                "color": color and color.letter,
                "point": found.point and str(found.point),
                "time": found.time_of_day and f"{found.time_of_day:%H:%M}",
            }
            given = {name: value for name, value in slots.items() if value is not None}
            words = [found.intent + "?" * bool(found.rivals), *(f"{name}={value}" for name, value in given.items())]
            fields = {"intent": found.intent, "unsure": bool(found.rivals)} | given
            print(json.dumps(fields) if as_json else " ".join(words), flush=True)
