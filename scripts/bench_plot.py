"""Draws the server's figures beside its peers', as an SVG."""
from __future__ import annotations

from html import escape

from measuring import Figures

WIDTH, LABEL_WIDTH, BAR_WIDTH, ROW_HEIGHT, TITLE_HEIGHT = 420, 160, 170, 24, 44
OURS, THEIRS, INK = "#2563eb", "#9ca3af", "#111827"


def panel(title: str, values: dict[str, float], unit: str) -> list[str]:
    parts = [f'<text y="28" font-weight="bold">{escape(title)}</text>']
    for row, (name, value) in enumerate(values.items()):
        top = TITLE_HEIGHT + row * ROW_HEIGHT
        length = max(1.0, BAR_WIDTH * value / max(values.values()))
        parts += [
            f'<text y="{top + 13}">{escape(name)}</text>',
            f'<rect x="{LABEL_WIDTH}" y="{top}" width="{length:.0f}" height="17" '
            f'fill="{OURS if name.startswith("match3") else THEIRS}"/>',
            f'<text x="{LABEL_WIDTH + length + 6:.0f}" y="{top + 13}">{value:.1f} {unit}</text>',
        ]
    return parts


def plot(paced: dict[str, Figures], flat_out: dict[str, Figures]) -> str:
    panels = [
        ("CPU a move, 5,000 players at 1 a second", paced, "cpu_us_per_move", "µs"),
        ("CPU a move, 200 players flat out", flat_out, "cpu_us_per_move", "µs"),
        ("Memory a player, 5,000 players", paced, "rss_kb_per_player", "KB"),
        ("99th-percentile answer, 5,000 players", paced, "p99_ms", "ms"),
    ]
    height = TITLE_HEIGHT + len(paced) * ROW_HEIGHT
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{2 * WIDTH + 16}" height="{2 * height + 12}" '
        f'font-family="sans-serif" font-size="13" fill="{INK}">',
        '<rect width="100%" height="100%" fill="white"/>',
    ]
    for place, (title, contenders, field, unit) in enumerate(panels):
        lines += [
            f'<g transform="translate({16 + place % 2 * WIDTH} {place // 2 * height})">',
            *panel(title, {name: figures[field] for name, figures in contenders.items()}, unit),
            "</g>",
        ]
    return "\n".join([*lines, "</svg>", ""])
