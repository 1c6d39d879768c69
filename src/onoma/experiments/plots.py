"""Learning curves, box plots, and dev F1 against each tuned setting."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import ceil
from pathlib import Path
from statistics import fmean
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from onoma.experiments.space import Choices, Range
from onoma.files import atomically

_BLUE, _ORANGE = "#0b5cad", "#d9730d"
_CURVES = (("dev_f1", "dev", _BLUE, "-"), ("test_f1", "test", _ORANGE, "--"))
_PANELS_ACROSS = 3


def learning_curves(path: Path, comparison: Mapping[str, Any]) -> None:
    """A panel for each recipe: its seeds faint, their mean bold, and a dot on each kept epoch."""
    recipes = comparison["recipes"]
    rows = ceil(len(recipes) / _PANELS_ACROSS)
    columns = ceil(len(recipes) / rows)
    figure = Figure((1 + 3.8 * columns, 3.5 * rows), layout="constrained")
    panels = figure.subplots(rows, columns, sharey=True, squeeze=False).flatten()
    for panel, (name, recipe) in zip(panels, recipes.items(), strict=False):
        for key, label, colour, style in _CURVES:
            by_epoch = defaultdict(list)
            for run in recipe["runs"]:
                curve = {e["epoch"]: 100 * e[key] for e in run["history"] if e.get(key) is not None}
                panel.plot(curve.keys(), curve.values(), style, color=colour, alpha=0.3, lw=1)
                if (kept := run["best_epoch"]) in curve:
                    panel.plot(kept, curve[kept], "o", color=colour, markersize=4)
                for epoch, f1 in curve.items():
                    by_epoch[epoch].append(f1)
            # Seeds that stop early would make the mean jump.
            whole = {e: fmean(f1) for e, f1 in by_epoch.items() if len(f1) == len(recipe["runs"])}
            if whole:
                panel.plot(whole.keys(), whole.values(), style, color=colour, lw=2, label=label)
        panel.set_title(_on_lines(name), fontsize=10, parse_math=False)
        panel.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
        panel.set_xlabel("epoch")
    for panel in panels[::columns]:
        panel.set_ylabel("F1, %")
    for panel in panels[len(recipes) :]:
        panel.remove()
    panels[0].legend(frameon=False, loc="lower right")
    _save(figure, path)


def box_plot(path: Path, comparison: Mapping[str, Any]) -> None:
    """Each recipe's F1 over its seeds, with a dot for each seed."""
    recipes = comparison["recipes"]
    scores = [[100 * run["f1"] for run in recipe["runs"]] for recipe in recipes.values()]
    figure = Figure((7.5, 1.2 + 0.6 * len(recipes)), layout="constrained")
    panel = figure.subplots()
    median = {"color": _ORANGE, "lw": 2}
    panel.boxplot(
        scores, orientation="horizontal", widths=0.5, showfliers=False, medianprops=median
    )
    for row, own in enumerate(scores, 1):
        panel.plot(own, [row] * len(own), "o", color=_BLUE, alpha=0.7, markersize=5)
    panel.set_yticks(range(1, len(recipes) + 1), map(_on_lines, recipes), parse_math=False)
    panel.invert_yaxis()
    metric = comparison["metric"].replace(".", " ")
    panel.set_xlabel(f"F1 on {comparison['split']}, {metric}, %")
    _save(figure, path)


def setting_plot(path: Path, key: str, values: Range | Choices, search: Mapping[str, Any]) -> None:
    """A dot for each trial, and a star for the best."""
    figure = Figure((6, 3.8), layout="constrained")
    panel = figure.subplots()

    def plot(trials: Sequence[Mapping[str, Any]], marker: str, **style: Any) -> None:
        across = [trial["settings"][key] for trial in trials]
        if isinstance(values, Choices):
            across = list(map(values.extremes.index, across))
        panel.plot(across, [100 * trial["dev_f1"] for trial in trials], marker, **style)

    finished = [trial for trial in search["trials"] if trial["dev_f1"] is not None]
    plot(finished, "o", color=_BLUE, alpha=0.6, label="trial")
    plot([search["best"]], "*", color=_ORANGE, markersize=15, label="best")
    if isinstance(values, Choices):
        count = len(values.extremes)
        panel.set_xticks(range(count), map(str, values.extremes), parse_math=False)
        panel.set_xlim(-0.5, count - 0.5)
    elif values.log:
        panel.set_xscale("log")
    panel.set(xlabel=key, ylabel="dev F1, %")
    figure.legend(frameon=False, loc="outside upper right", ncols=2)
    _save(figure, path)


def _on_lines(name: str) -> str:
    return name.replace("@", "\n")


def _save(figure: Figure, path: Path) -> None:
    for panel in figure.axes:
        panel.grid(alpha=0.25)
        panel.spines[["top", "right"]].set_visible(False)
    with atomically(path) as draft:
        figure.savefig(draft, format="png", dpi=130)
