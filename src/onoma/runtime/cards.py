"""What a model's manifest says about it, for people to read."""

from collections.abc import Mapping
from textwrap import fill
from typing import Any


def summary(manifest: Mapping[str, Any]) -> str:
    purpose = manifest.get("card", {}).get("purpose", f"Language {manifest['lang']}.")
    return f"{purpose} Labels: {', '.join(manifest['labels'])}."


def card(name: str, manifest: Mapping[str, Any]) -> str:
    training, written = manifest["training"], manifest.get("card", {})
    inputs = [
        " ".join(filter(None, [feature["kind"], feature.get("path") or feature.get("model")]))
        for feature in manifest["recipe"]["features"].values()
    ]
    sections = {
        "Inputs": [", ".join(inputs)],
        "Training": [
            f"{training['gold_tokens']:,} gold and {training['model_labelled_tokens']:,} "
            f"model-labelled tokens. Dev F1 {100 * training['dev_f1']:.1f}."
        ],
        "Data and credits": written.get("credits"),
        "Licence": written.get("licence"),
        "Test scores (F1 unless named)": [
            f"{test}: {100 * share:.1f}%" for test, share in written.get("scores", {}).items()
        ],
        "Rebuild": written.get("rebuild"),
    }
    lines = [f"{name}: {summary(manifest)}"]
    for title, items in sections.items():
        if items:
            lines += ["", title]
            lines += [
                fill(item, 100, initial_indent="  ", subsequent_indent="    ") for item in items
            ]
    return "\n".join(lines)
