"""The result of `evaluate`, as tables for people."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

_WIDEST_CONFUSION_TABLE = 12
_RATES = {"precision": "precision", "recall": "recall", "f1": "F1"}


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    def lines(self, gap: str = "  ") -> list[str]:
        """The header and the rows, padded: the first column to the left, figures to the right."""
        rows = [self.header, *self.rows]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return [
            gap.join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])])
            for first, *rest in rows
        ]

    def __str__(self) -> str:
        return "\n".join([self.title, *(f"  {line}".rstrip() for line in self.lines())])

    def markdown(self) -> str:
        cells = [[c.replace("|", r"\|") for c in row] for row in (self.header, *self.rows)]
        header, *rows = (f"| {row} |" for row in Table("", cells[0], cells[1:]).lines(" | "))
        rule = "|---|" + "---:|" * (len(self.header) - 1)
        return "\n".join([self.title, "", header, rule, *rows, ""])


def percent(fraction: float | None) -> str:
    return "-" if fraction is None else f"{100 * fraction:.2f}"


def format_report(result: Mapping[str, Any]) -> str:
    return "\n\n".join([summary(result), *map(str, tables(result))])


def summary(result: Mapping[str, Any]) -> str:
    counts = result["strict"]["micro"]
    right = counts["true_positives"]
    if result.get("spans_given"):
        return f"{result['documents']:,} documents, with the gold's own {right:,} spans."
    lines = [
        f"{result['documents']:,} documents with {right + counts['false_negatives']:,} entities; "
        f"found {right + counts['false_positives']:,}; right {right:,}."
    ]
    if "schemes" in result:
        lines.append("Tag schemes: gold {gold}, predicted {predicted}.".format(**result["schemes"]))
    if "tag_accuracy" in result:
        lines.append(f"{result['tokens']:,} tokens; {percent(result['tag_accuracy'])}% same tags.")
    return "\n".join(lines)


def tables(result: Mapping[str, Any]) -> Iterator[Table]:
    if not result.get("spans_given"):
        yield from _detection(result)
    if "resolution" in result:
        yield from _resolution(result["resolution"])


def _detection(result: Mapping[str, Any]) -> Iterator[Table]:
    columns = dict(_RATES)
    if "beta" in result:
        columns["f_beta"] = f"F{result['beta']:g}"
    yield _matchings("Entities", result, columns)
    rows = [
        [
            label,
            *(percent(scores[key]) for key in columns),
            f"{scores['true_positives'] + scores['false_negatives']:,}",
            f"{scores['true_positives'] + scores['false_positives']:,}",
        ]
        for label, scores in result["labels"].items()
    ]
    yield Table("By label, strict", ["", *columns.values(), "gold", "found"], rows)
    yield _confusion(result["confusion"])
    verdicts = [[verdict, f"{count:,}"] for verdict, count in result["verdicts"].items()]
    yield Table("Mentions", ["", "count"], verdicts)
    hard = [
        [name, f"{result[key]['entities']:,}", percent(result[key]["accuracy"])]
        for key, name in (("oov", "a word has no vector"), ("unseen", "unseen in training"))
        if key in result
    ]
    if hard:
        yield Table("Hard entities", ["", "gold", "accuracy"], hard)
    if "calibration" in result:
        yield _calibration(result["calibration"])


def _matchings(title: str, scores: Mapping[str, Any], columns: Mapping[str, str]) -> Table:
    rows = [
        [f"{matching} {average}", *(percent(scores[matching][average][key]) for key in columns)]
        for matching in ("strict", "overlap")
        for average in ("micro", "macro")
    ]
    return Table(title, ["", *columns.values()], rows)


def _confusion(confusion: Mapping[str, Mapping[str, int]]) -> Table:
    if len(confusion) <= _WIDEST_CONFUSION_TABLE:
        rows = [[gold, *(f"{n:,}" for n in row.values())] for gold, row in confusion.items()]
        return Table("Gold label (rows) against predicted label", ["", *confusion], rows)
    cells = [(-n, a, b) for a, row in confusion.items() for b, n in row.items() if n and a != b]
    rows = [[f"{gold} as {predicted}", f"{-n:,}"] for n, gold, predicted in sorted(cells)[:20]]
    return Table("Commonest confusions", ["", "count"], rows)


def _calibration(calibration: Mapping[str, Any]) -> Table:
    rows = [
        [
            f"{row['from']:.1f} to {row['to']:.1f}",
            f"{row['count']:,}",
            percent(row["mean_score"]),
            percent(row["accuracy"]),
        ]
        for row in calibration["bins"]
    ]
    title = f"Scores: expected calibration error {percent(calibration['expected_error'])} points"
    return Table(title, ["", "found", "mean score", "right"], rows)


def _resolution(scores: Mapping[str, Any]) -> Iterator[Table]:
    error = scores["median_error_km"]
    rows = [
        ["gold mentions with a place", f"{scores['mentions']:,}"],
        ["span found", f"{scores['found']:,}"],
        ["place given", f"{scores['answered']:,}"],
        ["same id", percent(scores["id_accuracy"])],
        ["within 161 km", percent(scores["within_161_km"])],
        ["same id or within 161 km", percent(scores["same_id_or_within_161_km"])],
        ["median error, km", "-" if error is None else f"{error:,.1f}"],
    ]
    yield Table("Places", ["", "value"], rows)
    yield _matchings("Places end to end, by span and id", scores["end_to_end"], _RATES)
