"""Prints saved results as Markdown tables, and draws their chart."""

import argparse
import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

import held_out
from results import Result, load

# The background is transparent, and these show on white as on black.
INK, TUNED, HELD_OUT = "#767f89", "#2f81f7", "#db6d28"
STYLE = {
    "font.size": 10,
    "svg.fonttype": "none",
    "svg.hashsalt": "zebra",
    **dict.fromkeys(["text.color", "axes.labelcolor", "xtick.color", "ytick.color"], INK),
}


def grouped(results: Iterable[Result], key: Callable[[Result], str]) -> dict[str, list[Result]]:
    groups = defaultdict(list)
    for result in results:
        groups[key(result)].append(result)
    return groups


def print_table(header: list[str], rows: Iterable[list[str]]) -> None:
    for cells in [header, ["---", *["--:"] * (len(header) - 1)], *rows]:
        print(f"| {' | '.join(cells)} |")
    print()


def ratio_cell(result: Result | None) -> str:
    if not result or not result.peers:
        return ""
    ratio = round(result.ratio(), 2)
    return f"{ratio:.2f}" if ratio >= result.target else f"**{ratio:.2f}**"


def print_figures(results: list[Result]) -> None:
    def cells(result: Result) -> list[str]:
        best, parquet = result.best(), result.ratio(parquet=True)
        peer = f"{result.show(best)}, {best.peer}" if best else ""
        return [
            result.work,
            result.show(),
            peer,
            ratio_cell(result),
            f"{parquet:.2f}" if parquet else "",
        ]

    for data, group in grouped(results, lambda result: result.data).items():
        print(f"## {data}\n")
        print_table(["work", "Zebra", "best peer", "ratio", "to Parquet"], map(cells, group))


def print_ratios(results: list[Result], sets: list[str]) -> None:
    found = {(result.work, result.data): result for result in results if result.data in sets}
    works = dict.fromkeys(work for (work, _), result in found.items() if result.peers)
    rows = ([work, *(ratio_cell(found.get((work, data))) for data in sets)] for work in works)
    print_table(["work", *sets], rows)


def line_of(result: Result) -> str:
    """Sizes have a target of their own, so they share no line with times."""
    if result.kind == "verify":
        return "verify, against its own scan"
    is_apart = result.unit == "bytes" and result.kind != "size"
    return f"{result.kind}, size" if is_apart else result.kind


def draw(results: list[Result], path: Path) -> None:
    """A line for each kind of work, and on it a dot for each row and data set."""
    lines = grouped((result for result in results if result.peers), line_of)
    plt.rcParams.update(STYLE)
    figure, axes = plt.subplots(figsize=(8.5, 1.1 + 0.23 * len(lines)), layout="constrained")
    dots = defaultdict(list)
    for y, group in enumerate(lines.values()):
        for result, lift in zip(group, itertools.cycle([0, 0.17, -0.17])):
            dots[result.data in held_out.DATASETS].append((result.ratio(), y + lift))
    for is_held_out, points in sorted(dots.items()):
        label, color, marker = (
            ("held-out data", HELD_OUT, "D") if is_held_out else ("data used in tuning", TUNED, "o")
        )
        axes.scatter(
            *zip(*points, strict=True),
            20,
            color,
            marker=marker,
            alpha=0.8,
            lw=0,
            label=label,
            zorder=3,
        )
    targets = [group[0].target for group in lines.values()]
    axes.scatter(targets, range(len(lines)), 200, INK, marker="|", lw=2, label="target")

    axes.set_xscale("log")
    low, high = axes.get_xlim()
    ticks = [
        tick for tick in np.outer(10.0 ** np.arange(-3, 4), [1, 2, 5]).flat if low < tick < high
    ]
    axes.set_xticks(ticks, [f"{tick:g}×" for tick in ticks])
    axes.axvspan(min(low, 1), 1, color=INK, alpha=0.15, lw=0)
    axes.set(xlim=(low, high), ylim=(len(lines) - 0.4, -0.6))
    axes.set_xlabel("The best peer's time or size over Zebra's. In the shade, Zebra loses.")
    axes.set_yticks(range(len(lines)), lines)
    axes.tick_params(which="both", length=0)
    axes.grid(color=INK, alpha=0.2, lw=0.6)
    axes.spines[:].set_visible(False)
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    figure.savefig(path, transparent=True, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="written by bench/run --save")
    parser.add_argument("--chart", type=Path, help="where to draw it, as .svg or .png")
    parser.add_argument(
        "--ratios", nargs="+", metavar="SET", help="print only ratios, a column for each data set"
    )
    options = parser.parse_args()
    results = load(options.files)
    if options.ratios:
        print_ratios(results, options.ratios)
    else:
        print_figures(results)
    if options.chart:
        draw(results, options.chart)


if __name__ == "__main__":
    main()
