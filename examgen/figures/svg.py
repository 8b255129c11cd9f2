"""Draws a Plot as SVG."""

import math
import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, tostring

from examgen.figures.contour import zero_lines
from examgen.figures.plot import Caption, Plot, Point, Stroke
from examgen.language import Lang, Text

FONT_SIZE = 9
_STYLES = {
    "solid": {"stroke-width": "1"},
    "thick": {"stroke-width": "1.8"},
    "thin": {"stroke-width": "0.5"},
    "dashed": {"stroke-width": "1", "stroke-dasharray": "4 2.5"},
    "dotted": {"stroke-width": "0.8", "stroke-dasharray": "1 2"},
}
_SHADES = {"white": "#fff", "light": "#e0e0e0", "dark": "#a0a0a0"}
_RING = "m-2.7 0a2.7 2.7 0 1 0 5.4 0a2.7 2.7 0 1 0 -5.4 0"
_MARKERS = {
    "dot": (_RING, "#000"),
    "circle": (_RING, "#fff"),
    "triangle": ("m0 -3.6l3.3 5.8h-6.6z", "#999"),
    "square": ("m-2.6 -2.6h5.2v5.2h-5.2z", "#fff"),
    "cross": ("m-3 -3l6 6m0 -6l-6 6", "none"),
    "plus": ("m-4 0h8m-4 -4v8", "none"),
    "star": ("m0 -4.6l1.2 3.2l3.3 0l-2.7 2.1l1 3.3l-2.8 -2l-2.8 2l1 -3.3l-2.7 -2.1l3.3 0z", "#000"),
}
_SCRIPT = re.compile(r"([_^])(?:\{([^}]*)\}|(.))")


def draw(plot: Plot, lang: Lang) -> tuple[str, int, str]:
    """The SVG, its width in points, and words for someone who cannot see it."""
    drawing = _Drawing(plot, lang)
    description = Text("Figure", "示意图")[lang]
    return tostring(drawing.root, encoding="unicode"), drawing.width, description


def _span(values: Iterable[float], margin: float) -> Point:
    listed = list(values) or [0.0]
    low, high = min(listed), max(listed)
    pad = (high - low) * margin or 1.0
    return low - pad, high + pad


def _ticks(low: float, high: float) -> list[float]:
    rough = (high - low) / 7
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(k * power for k in (1, 2, 5, 10) if k * power >= rough)
    return [
        i * step for i in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    ]


def _path(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)


class _Drawing:
    def __init__(self, plot: Plot, lang: Lang) -> None:
        self.plot, self.lang = plot, lang
        width, height = plot.size
        self.left, self.top = (36, 8) if plot.axes else (4, 4)
        self.right, self.bottom = width - 6, height - (28 if plot.axes else 4)
        self.xs, self.ys = self._ranges()
        legend = [self._text_width(caption) + 30 for caption, _ in plot.legend]
        self.width = width + math.ceil(max(legend, default=0))
        self.root = Element(
            "svg",
            {
                "xmlns": "http://www.w3.org/2000/svg",
                "viewBox": f"0 0 {self.width} {height}",
                "font-family": "Libertinus Serif, Times New Roman, Noto Sans SC, serif",
                "font-size": str(FONT_SIZE),
            },
        )
        for stroke in plot.strokes:
            self._stroke(stroke._replace(points=[self._at(p) for p in stroke.points]))
        for zero, style in plot.boundaries:
            for line in zero_lines(zero, self.xs, self.ys):
                self._stroke(Stroke([self._at(p) for p in line], style))
        if plot.axes:
            self._axes()
        self._points_and_labels()
        self._legend()

    def _ranges(self) -> tuple[Point, Point]:
        plot, extent = self.plot, self.plot.extent()
        xs, ys = (
            (float(given[0]), float(given[1])) if given else _span((p[i] for p in extent), 0.1)
            for i, given in enumerate((plot.x_range, plot.y_range))
        )
        if not plot.equal:
            stands_on_zero = plot.axes and not plot.y_range and min(y for _, y in extent) == 0
            return xs, ((0.0, ys[1]) if stands_on_zero else ys)
        width, height = self.right - self.left, self.bottom - self.top
        unit = max((xs[1] - xs[0]) / width, (ys[1] - ys[0]) / height) / 2
        x, y = sum(xs) / 2, sum(ys) / 2
        return (x - unit * width, x + unit * width), (y - unit * height, y + unit * height)

    def _at(self, point: Point) -> Point:
        (x0, x1), (y0, y1) = self.xs, self.ys
        return (
            self.left + (point[0] - x0) / (x1 - x0) * (self.right - self.left),
            self.bottom - (point[1] - y0) / (y1 - y0) * (self.bottom - self.top),
        )

    def _shape(
        self, path: str, fill: str = "none", style: str = "solid", ink: str = "#000"
    ) -> None:
        SubElement(self.root, "path", {"d": path, "fill": fill, "stroke": ink, **_STYLES[style]})

    def _stroke(self, stroke: Stroke) -> None:
        if stroke.shade:
            self._shape(_path(stroke.points) + "z", _SHADES[stroke.shade], stroke.style)
            return
        self._shape(_path(stroke.points), style=stroke.style)
        if stroke.arrow:
            (x0, y0), (x, y) = stroke.points[-2:]
            back = math.atan2(y0 - y, x0 - x)
            barbs = [
                (x + 6 * math.cos(back + t), y + 6 * math.sin(back + t)) for t in (-0.35, 0.35)
            ]
            self._shape(_path([(x, y), *barbs]) + "z", "#000", "thin")

    def _axes(self) -> None:
        plot, path = self.plot, f"M{self.left} {self.top}H{self.right}V{self.bottom}H{self.left}z"
        for tick, caption in (plot.x_ticks or {t: f"{t:g}" for t in _ticks(*self.xs)}).items():
            x = self._at((float(tick), 0))[0]
            path += f"M{x:.1f} {self.bottom}v3"
            self._text((x, self.bottom + 9), caption)
        for tick in _ticks(*self.ys) if plot.y_label else []:
            y = self._at((0, tick))[1]
            path += f"M{self.left} {y:.1f}h-3"
            self._text((self.left - 5, y), f"{tick:g}", "end")
        self._shape(path, style="thin")
        self._text(((self.left + self.right) / 2, self.bottom + 20), plot.x_label)
        middle = (self.top + self.bottom) / 2
        self._text((6, middle), plot.y_label).set("transform", f"rotate(-90 6 {middle})")

    def _points_and_labels(self) -> None:
        for marks in self.plot.marks:
            places = [self._at(point) for point in marks.points]
            self._markers(places, marks.marker)
            for (x, y), label in zip(places, marks.labels, strict=False):
                self._text((x + 3.5, y - 6), label, "start")
        for node in self.plot.nodes:
            self._patch(self._at(node.at), node.caption, 10, _SHADES[node.shade], "#000")
            self._text(self._at(node.at), node.caption)
        for note in self.plot.notes:
            if note.backed:
                self._patch(self._at(note.at), note.caption, 5, "#fff", "none")
            self._text(self._at(note.at), note.caption, note.anchor)

    def _markers(self, places: list[Point], marker: str) -> None:
        outline, fill = _MARKERS[marker]
        if places:
            self._shape("".join(_path([place]) + outline for place in places), fill)

    def _patch(self, at: Point, caption: Caption, radius: int, fill: str, ink: str) -> None:
        straight = max(0.0, self._text_width(caption) - radius * 1.2)
        arc = f"a{radius} {radius} 0 0 1 0"
        start = _path([(at[0] - straight / 2, at[1] - radius)])
        path = f"{start}h{straight:.1f}{arc} {2 * radius}h{-straight:.1f}{arc} {-2 * radius}z"
        self._shape(path, fill, ink=ink)

    def _legend(self) -> None:
        for row, (caption, look) in enumerate(self.plot.legend):
            x, y = self.right + 16, self.top + 7 + 14 * row
            if look in _MARKERS:
                self._markers([(x, y)], look)
            elif look in _SHADES:
                self._shape(f"M{x - 6} {y - 4}h12v8h-12z", _SHADES[look], "thin")
            else:
                self._shape(f"M{x - 8} {y}h16", style=look)
            self._text((x + 12, y), caption, "start")

    def _worded(self, caption: Caption) -> str:
        text = caption if isinstance(caption, str) else caption[self.lang]
        return re.sub(r"(?<!\w)-(?=[\d.])", "−", text)

    def _text_width(self, caption: Caption) -> float:
        plain = re.sub("[_^{}]", "", self._worded(caption))
        return FONT_SIZE * sum(1.0 if ord(c) > 0x2E80 else 0.52 for c in plain)

    def _text(self, at: Point, caption: Caption, anchor: str = "middle") -> Element:
        place = {"x": f"{at[0]:.1f}", "y": f"{at[1] + 3:.1f}", "text-anchor": anchor}
        element = SubElement(self.root, "text", place)
        element.text, *pieces = _SCRIPT.split(self._worded(caption))
        for sign, braced, single, after in zip(*[iter(pieces)] * 4, strict=True):
            shift = {"baseline-shift": "-2" if sign == "_" else "3.5", "font-size": "7"}
            script = SubElement(element, "tspan", shift)
            script.text, script.tail = braced or single, after
        return element
