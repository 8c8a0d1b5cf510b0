"""Draws the benchmark's bar chart as SVG."""

from xml.sax.saxutils import escape

WIDTH, LEFT, LONGEST_BAR, ROW = 700, 170, 440, 30
STYLE = ("text{font:14px sans-serif;fill:#24292f}.ours{fill:#0969da}.others{fill:#8c959f}"
         "@media(prefers-color-scheme:dark){text{fill:#c9d1d9}.ours{fill:#58a6ff}.others{fill:#6e7681}}")


def bar_chart(title: str, seconds: dict[str, float]) -> str:
    height = ROW * (len(seconds) + 1) + 8
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" role="img">',
             f"<title>{escape(title)}</title>", f"<style>{STYLE}</style>",
             f'<text x="0" y="18" style="font-weight:bold">{escape(title)}</text>']
    for row, (name, value) in enumerate(sorted(seconds.items(), key=lambda item: item[1]), 1):
        top, length = row * ROW + 4, LONGEST_BAR * value / max(seconds.values())
        kind = "ours" if name.startswith("hlslc") else "others"
        parts += [f'<text x="{LEFT - 8}" y="{top + 16}" text-anchor="end">{escape(name)}</text>',
                  f'<rect class="{kind}" x="{LEFT}" y="{top}" width="{length:.1f}" height="22" rx="2"/>',
                  f'<text x="{LEFT + length + 8:.1f}" y="{top + 16}">{value:.3g} s</text>']
    return "\n".join([*parts, "</svg>", ""])
