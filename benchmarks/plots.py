"""Draws the manual's plots from the JSON of whole_programs.py, peers.py and scripts/bench."""

import argparse
import json
import statistics
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

OURS, WON, LOST = "Tilefire", "#0b7285", "#c92a2a"
PEERS = {
    "PyTorch": ("#1c5fa8", "s"),
    "CuPy": ("#2b8a3e", "^"),
    "NumPy": ("#2b8a3e", "v"),
    "Bottleneck": ("#862e9c", "D"),
    "SciPy": ("#495057", "X"),
}
WIDTHS = (16, 32, 64, 128, 256)

Report = dict[str, Any]


def short_name(device: str) -> str:
    """PoCL puts its own words before a CPU's name."""
    return f"{device.rsplit('-', 1)[-1]}, through PoCL" if device.startswith(("pthread-", "cpu-")) else device


def draw_peers(reports: list[Report]) -> Figure:
    """A panel for each device, with each peer's time over Tilefire's."""
    cases = [row["case"] for row in reports[0]["rows"]]
    size = (3 + 4.5 * len(reports), 1.6 + 0.27 * len(cases))
    figure, (panels,) = plt.subplots(1, len(reports), sharey=True, squeeze=False, figsize=size, layout="constrained")
    for panel, report in zip(panels, reports, strict=True):
        ratios = {
            cases.index(row["case"]): {name: ms / row["ms"][OURS] for name, ms in row["ms"].items() if name != OURS}
            for row in report["rows"]
        }
        for line, each in ratios.items():
            if each:
                best = min(each.values())
                color = WON if best >= 1 else LOST
                panel.barh(line, best - 1, 0.62, left=1, color=color, alpha=0.35)
                panel.text(1.01, line, f"{best:.2f}", color=color, va="center", transform=panel.get_yaxis_transform())
        for name, (color, marker) in PEERS.items():
            if points := [(each[name], line) for line, each in ratios.items() if name in each]:
                panel.scatter(*zip(*points, strict=True), 22, color, marker=marker, label=name, zorder=3)
        panel.axvline(1, color="black", linewidth=0.8)
        panel.set(xscale="log", title=short_name(report["device"]), xlabel="Peer's time over Tilefire's")
        panel.set_xlim(left=min(0.3, panel.get_xlim()[0] * 0.8))
        panel.xaxis.set_major_formatter("{x:g}x")
        panel.grid(color="#e9ecef")
        panel.set_axisbelow(True)
        panel.legend(loc="upper right")
    panels[0].set(yticks=range(len(cases)), yticklabels=cases, ylim=(len(cases) - 0.4, -0.6))
    figure.suptitle("Right of the line, Tilefire is faster. A bar and its number are for the fastest peer.")
    return figure


def draw_programs(reports: list[Report]) -> Figure:
    """A panel for each device, with the peer's time over Tilefire's for each program, in the first report's order."""
    for report in reports:
        if report["failed"]:
            raise SystemExit(f"These failed on {report['device']}: {', '.join(report['failed'])}")
    ranked = (row for report in reports for row in sorted(report["rows"], key=lambda row: -row["ratio"]))
    cases = list(dict.fromkeys(row["case"] for row in ranked))
    size = (3 + 4.5 * len(reports), 1.6 + 0.27 * len(cases))
    figure, (panels,) = plt.subplots(1, len(reports), sharey=True, squeeze=False, figsize=size, layout="constrained")
    for panel, report in zip(panels, reports, strict=True):
        ratios = {cases.index(row["case"]): row["ratio"] for row in report["rows"]}
        for line, ratio in ratios.items():
            color = WON if ratio >= 1 else LOST
            panel.barh(line, ratio - 1, 0.62, left=1, color=color, alpha=0.6)
            panel.text(1.01, line, f"{ratio:.2f}", color=color, va="center", transform=panel.get_yaxis_transform())
        mean = statistics.geometric_mean(ratios.values())
        panel.axvline(1, color="black", linewidth=0.8)
        panel.axvline(mean, color="black", linewidth=0.8, linestyle="--", label=f"Geometric mean, {mean:.2f}")
        panel.set(xscale="log", title=short_name(report["device"]), xlabel=f"{report['peer']}'s time over Tilefire's")
        left, right = min(0.5, 0.8 * min(ratios.values())), max(2, 1.25 * max(ratios.values()))
        panel.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if right / left < 200 else (1,)))
        panel.xaxis.set_major_formatter("{x:g}x")
        panel.xaxis.set_minor_formatter("")
        panel.set_xlim(left, right)
        panel.grid(color="#e9ecef")
        panel.set_axisbelow(True)
        panel.legend(loc="lower right")
    labels = [case.replace("_", " ") for case in cases]
    panels[0].set(yticks=range(len(cases)), yticklabels=labels, ylim=(len(cases) + 0.8, -0.6))
    figure.suptitle("Whole NumPy programs, run unchanged. Right of the solid line, Tilefire is faster.")
    return figure


def width_label(cell: Report) -> str:
    """The share of copy, with its spread if the report has that."""
    share = 100 * cell["share_of_copy"]
    return f"{share:.0f}" + (f" ± {share * cell['spread_ms'] / cell['ms']:.1f}" if "spread_ms" in cell else "")


def draw_widths(reports: list[Report]) -> Figure:
    """A line of cells for each case that was timed at every width, in the first report."""
    cells: dict[str, dict[int, Report]] = {}
    for row in reports[0]["rows"]:
        if row["forced_tile"]:
            cells.setdefault(row["case"], {})[row["forced_tile"]] = row
    cells = {case: line for case, line in cells.items() if len(line) == len(WIDTHS)}
    figure, panel = plt.subplots(figsize=(8, 1.2 + 0.25 * len(cells)), layout="constrained")
    shares = [[100 * line[width]["share_of_copy"] for width in WIDTHS] for line in cells.values()]
    panel.imshow(shares, cmap="Oranges", vmin=0, vmax=140, aspect="auto")
    for y, line in enumerate(cells.values()):
        for x, width in enumerate(WIDTHS):
            cell = line[width]
            weight = "bold" if cell.get("standing") in ("winner", "tied") else "normal"
            panel.text(x, y, width_label(cell), ha="center", va="center", weight=weight)
            if cell["picked"]:
                panel.add_patch(plt.Rectangle((x - 0.48, y - 0.45), 0.96, 0.9, fill=False))
    panel.set(xticks=range(len(WIDTHS)), xticklabels=WIDTHS, yticks=range(len(cells)), yticklabels=list(cells))
    panel.tick_params(top=True, labeltop=True)
    legend = "The library's pick is boxed"
    if any("standing" in row for row in reports[0]["rows"]):
        legend += ". The winner, or the widths tied within noise, are bold"
    figure.suptitle(f"Percent of copy at each tile width, {short_name(reports[0]['device'])}\n{legend}")
    return figure


PLOTS = {"programs": draw_programs, "peers": draw_peers, "widths": draw_widths}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plot", choices=PLOTS)
    parser.add_argument("picture", type=Path, help="the file to write")
    parser.add_argument("reports", type=Path, nargs="+", metavar="JSON")
    options = parser.parse_args()
    plt.rcParams["font.size"] = 9
    PLOTS[options.plot]([json.loads(path.read_text()) for path in options.reports]).savefig(options.picture, dpi=110)


if __name__ == "__main__":
    main()
