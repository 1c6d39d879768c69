"""From a recipe's name or file, a language and some settings to one validated recipe."""

import difflib
import re
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from onoma.errors import RecipeError, require_extra
from onoma.files import StrPath

if TYPE_CHECKING:
    from onoma.training.settings import Recipe

BUILT_IN = Path(__file__).with_name("recipes")

Table = dict[str, Any]

_ANY_OTHER_LANGUAGE = "other"


def recipes() -> dict[str, str]:
    """The built-in recipes' names, each with its description."""
    files = sorted(BUILT_IN.glob("*.toml"), key=lambda path: path.stem)
    return {path.stem: _parse(path)["description"] for path in files}


def recipe_file(name: StrPath, beside: Path = Path()) -> Path:
    if name in (known := recipes()):
        return BUILT_IN / f"{name}.toml"
    if not (beside / name).is_file():
        raise RecipeError(
            f"There is no recipe {str(name)!r}. Name a TOML file or one of: {', '.join(known)}."
        )
    return beside / name


def language_code(lang: str) -> str:
    """A locale such as de-AT counts as its language."""
    if not (code := re.fullmatch(r"([a-z]{2})(?:[-_]\w+)?", lang.lower())):
        raise RecipeError(
            f"{lang!r} is no two-letter language code. Give one such as en, de or hu."
        )
    return code[1]


def parse_settings(pairs: Iterable[str]) -> Table:
    """Read KEY=VALUE pairs. A value is TOML where it can be, and otherwise a string."""
    settings = {}
    for pair in pairs:
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not (key and equals):
            raise RecipeError(f"{pair!r} is not KEY=VALUE, as in --set training.epochs=10.")
        try:
            settings[key] = tomllib.loads(f"value = {value}")["value"]
        except tomllib.TOMLDecodeError:
            settings[key] = {"true": True, "false": False}.get(value.lower(), value)
    return settings


def load_recipe(
    name: StrPath, lang: str = "en", settings: Mapping[str, Any] | None = None
) -> "Recipe":
    """`settings` have dotted keys, and override the file."""
    table = _inherited(recipe_file(name), language_code(lang), ())
    for key, value in (settings or {}).items():
        for part in reversed(key.split(".")):
            value = {part: value}
        table = _merged(table, value)
    if isinstance(features := table.get("features"), dict):
        table["features"] = {
            name: {"kind": name} | feature if isinstance(feature, dict) else feature
            for name, feature in features.items()
            if feature is not False
        }
    return validated(table, str(name))


def validated(table: Table, origin: str) -> "Recipe":
    require_extra("train", "pydantic")
    from pydantic import ValidationError

    from onoma.training.settings import Recipe

    try:
        return Recipe.model_validate(table)
    except ValidationError as error:
        faults = "; ".join(
            _explained(fault, Recipe.model_json_schema()) for fault in error.errors()
        )
        raise RecipeError(f"Recipe {origin}: {faults}.") from None


def _parse(path: Path) -> Table:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise RecipeError(f"{path} is not TOML in UTF-8: {error}.") from None


def _inherited(path: Path, lang: str, heirs: tuple[Path, ...]) -> Table:
    if path.resolve() in heirs:
        raise RecipeError(f"{path} extends itself. Remove one `extends`.")
    table = _parse(path)
    languages = table.pop("languages", {})
    if not isinstance(languages, dict) or not all(isinstance(t, dict) for t in languages.values()):
        raise RecipeError(f"{path}: `languages` holds one table a language, as in [languages.de].")
    base = {}
    if parent := table.pop("extends", None):
        base = _inherited(recipe_file(str(parent), path.parent), lang, (*heirs, path.resolve()))
    for_language: Table = languages.get(lang if lang in languages else _ANY_OTHER_LANGUAGE, {})
    return _merged(_merged(base, table), for_language)


def _merged(base: Table, changes: Table) -> Table:
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _merged(base[key], value) if both_tables else value
    return merged


def _explained(fault: Any, schema: Table) -> str:
    path = [str(part) for part in fault["loc"]]
    section = path[-2] if len(path) > 1 else None
    if path[:1] == ["features"] and len(path) > 2:
        del path[2]  # Pydantic names the feature's kind here.
    key = ".".join(path)
    if fault["type"] == "missing":
        return f"{key} is needed; give it with --set {key}=..."
    if fault["type"] != "extra_forbidden":
        problem = fault["msg"].removeprefix("Value error, ")
        shown = "" if isinstance(fault["input"], dict) else f" = {fault['input']!r}"
        return f"{key}{shown}: {problem}" if key else problem
    known = list(schema["properties"])
    for title, table in schema["$defs"].items():
        kinds = table["properties"].get("kind", {}).get("enum", [])
        if section in (title.lower(), *kinds) or (section, title) == ("fine_tune", "FineTuning"):
            known = list(table["properties"])
    if close := difflib.get_close_matches(path[-1].lower(), known, 1):
        return f"unknown key {key} (did you mean {close[0]}?)"
    return f"unknown key {key} (known here: {', '.join(known)})"
