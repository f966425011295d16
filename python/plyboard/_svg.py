"""Draws any game's view as one SVG document, which needs no style sheet and no script."""

import base64
import math
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from ._core import State

Json = dict[str, Any]
Point = tuple[float, float]

# A cell is 100 units wide.
UNIT = 100
POINT_LENGTH = 5
WIDEST_IN_PIXELS = 420
INK = "#33291d"
GROUNDS = {"plain": "#f4eee1", "wood": "#e2b76c", "felt": "#4d8a6e"}
SHADES = {"light": "#ecdcbb", "dark": "#b0855c"}
FILLS = {"light": "#fffdf7", "dark": "#26221f", "neutral": "#9a948a"}
LAST_MOVE = "#f0d632"
MARK = "#d2452f"


class _Drawing:
    def __init__(self, view: Json, game: Json) -> None:
        self.view = view
        self.cells: list[Json] = view["cells"]
        self.sides = game["sides"]
        self.art = {art["kind"]: art["drawings"] for art in game["art"]}
        shapes = {cell["shape"] for cell in self.cells}
        self.row_pitch = UNIT * (math.sqrt(3) / 2 if "hexagon" in shapes else 1)
        is_bare = view["background"] == "plain" and shapes & {"intersection", "hexagon"}
        self.ground = GROUNDS["wood" if is_bare else view["background"]]
        self.root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "text-anchor": "middle",
                                    "font-family": "sans-serif", "stroke-linejoin": "round"})
        self.reached: list[Point] = [(0, 0)] if not self.cells else []

    def document(self) -> str:
        frame = self.add("rect", fill=self.ground, rx=20)
        for index, cell in enumerate(self.cells):
            self.draw_tile(cell, index in self.view["last_move"])
        self.draw_lines()
        for cell in self.cells:
            self.draw_contents(cell)
        for index in self.view["marks"]:
            self.circle(self.at(self.cells[index]), 46, fill="none", stroke=MARK, stroke_width=7)
        for label in self.view["labels"]:
            if label["boxed"] or label["owner"] is not None:
                self.token(self.at(label), label["owner"], label["text"])
            else:
                self.text(self.at(label), label["text"], 34, INK)
        self.draw_footer()
        self.enclose(frame)
        return tostring(self.root, encoding="unicode")

    def at(self, item: Json, slot: int = 0) -> Point:
        """The centre of a cell or a label, or of a later piece on a point."""
        rise = {"point_up": -slot, "point_down": slot}.get(item.get("shape", ""), 0)
        self.reached.append((item["x"] * UNIT, (item["y"] + rise) * self.row_pitch))
        return self.reached[-1]

    def tone(self, owner: int | None) -> str:
        return "neutral" if owner is None else str(self.sides[owner]["tone"])

    def add(self, tag: str, **attributes: object) -> Element:
        return SubElement(self.root, tag, {
            name.replace("_", "-"): f"{value:.5g}" if isinstance(value, float) else str(value)
            for name, value in attributes.items()})

    def circle(self, centre: Point, radius: float, **paint: object) -> None:
        self.add("circle", cx=centre[0], cy=centre[1], r=radius, **paint)

    def square(self, centre: Point, side: float, **paint: object) -> None:
        self.add("rect", x=centre[0] - side / 2, y=centre[1] - side / 2, width=side, height=side,
                 **paint)

    def path(self, points: list[Point], closed: bool, **paint: object) -> None:
        self.add("polygon" if closed else "polyline",
                 points=" ".join(f"{x:.1f},{y:.1f}" for x, y in points), **paint)

    def text(self, centre: Point, words: str, size: int, fill: str) -> None:
        x, y = centre
        element = self.add("text", x=x, y=y + 0.35 * size, font_size=size, fill=fill)
        element.text = "".join(filter(str.isprintable, words))

    def token(self, centre: Point, owner: int | None, words: str) -> None:
        tone = self.tone(owner)
        self.circle(centre, 43, fill=FILLS[tone], stroke=INK, stroke_width=3)
        if words:
            self.text(centre, words, 52 if len(words) < 3 else 30,
                      FILLS["light" if tone == "dark" else "dark"])

    def draw_tile(self, cell: Json, was_played: bool) -> None:
        x, y = centre = self.at(cell)
        plain = cell["shade"] == "plain"
        paints: list[Json] = [{"fill": SHADES.get(cell["shade"], "none"),
                               "stroke": INK if plain else "none", "stroke_width": 2}]
        if cell["shape"] == "intersection":
            paints.clear()
        if was_played or cell["alert"]:
            paints.append({"fill": MARK if cell["alert"] else LAST_MOVE, "opacity": 0.55})
        for paint in paints:
            if cell["shape"] == "hexagon":
                radius, turns = UNIT / math.sqrt(3), [corner * math.pi / 3 for corner in range(6)]
                self.path([(x + radius * math.sin(turn), y + radius * math.cos(turn))
                           for turn in turns], True, **paint)
            elif cell["shape"].startswith("point"):
                tip = self.at(cell, POINT_LENGTH - 1)[1]
                half = math.copysign(UNIT / 2, tip - y)
                self.path([(x - UNIT / 2, y - half), (x + UNIT / 2, y - half), (x, tip + half)],
                          True, **paint)
            else:
                self.square(centre, UNIT, **paint)

    def draw_lines(self) -> None:
        for line in self.view["lines"]:
            self.path([self.at(self.cells[line[end]]) for end in ("from", "to")], False,
                      stroke=INK, stroke_width=3)
        for edge in self.view["edges"]:
            rim = [(x + 62 * edge["outward_x"], y + 64 * edge["outward_y"])
                   for x, y in (self.at(self.cells[index]) for index in edge["cells"])]
            self.path(rim, False, fill="none", stroke=FILLS[self.tone(edge["owner"])],
                      stroke_width=12)

    def draw_contents(self, cell: Json) -> None:
        centre, piece = self.at(cell), cell["piece"]
        if cell["starred"]:
            self.circle(centre, 9, fill=INK)
        if cell["territory"] is not None:
            self.square(centre, 34, fill=FILLS[self.tone(cell["territory"])])
        if piece is None:
            if cell["captioned"]:
                self.text(centre, cell["name"], 24, INK)
            return
        shown = min(cell["count"], POINT_LENGTH if cell["shape"].startswith("point") else 1)
        for slot in range(shown):
            hides_more = slot == shown - 1 and cell["count"] > shown
            self.draw_piece(self.at(cell, slot), piece, str(cell["count"]) if hides_more else "")

    def draw_piece(self, centre: Point, piece: Json, count: str) -> None:
        if piece["kind"] in self.art and not count:
            # As an image, so that no script in a plugin's art can run.
            art = base64.b64encode(self.art[piece["kind"]][piece["owner"] or 0].encode()).decode()
            self.add("image", x=centre[0] - UNIT / 2, y=centre[1] - UNIT / 2, width=UNIT,
                     height=UNIT, href="data:image/svg+xml;base64," + art)
        else:
            glyph = "" if piece["glyph"] == "●" else piece["glyph"] or piece["letters"]
            self.token(centre, piece["owner"], count or glyph)

    def draw_footer(self) -> None:
        across, down = zip(*self.reached)
        middle, y = (min(across) + max(across)) / 2, max(down)
        dice = self.view["dice"]
        y += UNIT if dice else 0
        for at, die in enumerate(dice):
            centre = (middle + (at - (len(dice) - 1) / 2) * UNIT, y)
            self.reached.append(centre)
            self.square(centre, 80, rx=14, fill=FILLS["light"], stroke=INK, stroke_width=3)
            self.text(centre, str(die), 52, INK)
        lines: list[str] = [
            ("" if tally["owner"] is None else self.sides[tally["owner"]]["name"] + " ")
            + f"{tally['label']}: {tally['value']:g}" for tally in self.view["tallies"]]
        lines += [self.view["prompt"]] if self.view["prompt"] else []
        for number, words in enumerate(lines):
            self.reached.append((middle, y + 90 + 50 * number))
            self.text(self.reached[-1], words, 32, INK)

    def enclose(self, frame: Element) -> None:
        across, down = zip(*self.reached)
        margin = 0.6 * UNIT
        box = {"x": min(across) - margin, "y": min(down) - margin,
               "width": max(across) - min(across) + 2 * margin,
               "height": max(down) - min(down) + 2 * margin}
        frame.attrib.update({name: f"{value:.0f}" for name, value in box.items()})
        scale = min(WIDEST_IN_PIXELS / box["width"], 0.6)
        self.root.attrib.update(viewBox=" ".join(frame.attrib[name] for name in box),
                                width=f"{box['width'] * scale:.0f}",
                                height=f"{box['height'] * scale:.0f}")


def draw(state: State) -> str:
    return _Drawing(state.view(), state.game.describe()).document()
