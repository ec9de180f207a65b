"""A picture of the board, drawn from the answer to `query state`."""

from collections.abc import Iterator
from typing import Any

_Places = dict[str, tuple[int, int]]

_UNIT = 100
_WOOD, _INK, _LAST = "#e8cf9f", "#5b4326", "#2e8b57"
_CIRCUITS = ("#b0412e", "#2b6396")
_MEN = {"white": "#fdfaf2", "black": "#26211c"}


def draw(state: dict[str, Any], size: int) -> str:
    places = {point["name"]: (point["x"] * _UNIT, -point["y"] * _UNIT) for point in state["points"]}
    span = max(x for x, _ in places.values())
    margin = max((loop["radius"] * _UNIT + 20 for loop in state["loops"]), default=75)
    left, top, width = -margin, -span - margin, span + 2 * margin
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}" role="img"'
        f' viewBox="{left} {top} {width} {width}"><title>{state["game"]}: {state["fen"]}</title>',
        f'<rect x="{left}" y="{top}" width="{width}" height="{width}" rx="16" fill="{_WOOD}"/>',
        *_tracks(state, places),
        *_labels(places),
        *_last_move(state["last"], places),
        *(_disc(places[man["point"]], 30, _MEN[man["side"]], "#26211c") for man in state["men"]),
        "</svg>",
    ]
    return "\n".join(parts)


def _tracks(state: dict[str, Any], places: _Places) -> Iterator[str]:
    loop_colours = {loop[end]: _CIRCUITS[loop["circuit"]] for loop in state["loops"] for end in ("from", "to")}
    for line in state["lines"]:
        (x1, y1), (x2, y2) = places[line[0]], places[line[-1]]
        yield _stroke(f"M{x1} {y1}L{x2} {y2}", loop_colours.get(line[0], _INK))
    for loop in state["loops"]:
        (x1, y1), (x2, y2), (x0, y0) = (places[loop[key]] for key in ("from", "to", "centre"))
        radius = loop["radius"] * _UNIT
        # The long way round turns against the short one.
        sweep = int((x1 - x0) * (y2 - y0) < (y1 - y0) * (x2 - x0))
        yield _stroke(f"M{x1} {y1}A{radius} {radius} 0 1 {sweep} {x2} {y2}", _CIRCUITS[loop["circuit"]])


def _labels(places: _Places) -> Iterator[str]:
    style = f'font-family="sans-serif" font-size="26" text-anchor="middle" fill="{_INK}"'
    # A halo keeps a label readable where a loop runs under it.
    style += f' stroke="{_WOOD}" stroke-width="12" paint-order="stroke"'
    for name, (x, y) in places.items():
        if y == 0:
            yield f'<text x="{x}" y="62" {style}>{name[0]}</text>'
        if x == 0:
            yield f'<text x="-55" y="{y + 9}" {style}>{name[1]}</text>'


def _last_move(last: dict[str, Any] | None, places: _Places) -> Iterator[str]:
    if last is None:
        return
    if last["from"] is not None:
        yield _disc(places[last["from"]], 12, _LAST, _LAST)
        yield _disc(places[last["to"]], 37, _LAST, _LAST)
    for name in filter(None, [last["huff"], *last["captures"]]):
        x, y = places[name]
        yield _stroke(f"M{x - 16} {y - 10}l32 20m0 -20l-32 20", _CIRCUITS[0])


def _stroke(path: str, colour: str) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="5" stroke-linecap="round"/>'


def _disc(centre: tuple[int, int], radius: int, fill: str, rim: str) -> str:
    return f'<circle cx="{centre[0]}" cy="{centre[1]}" r="{radius}" fill="{fill}" stroke="{rim}" stroke-width="3"/>'
