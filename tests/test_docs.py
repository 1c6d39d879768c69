import re
import subprocess
import sys
from pathlib import Path

import pytest

from onoma.training.recipe import load_recipe

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python_examples_run(page, tmp_path):
    script = "\n".join(blocks(page, "python"))
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


def test_the_example_recipe_is_valid(tmp_path):
    (tmp_path / "r.toml").write_text(blocks(ROOT / "docs" / "recipes.md", "toml")[0])
    assert load_recipe(tmp_path / "r.toml", "de").encoder.width == 150


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_links_and_options_exist(page, run):
    text = page.read_text(encoding="utf-8")
    for target in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / target).exists(), target
    for shell in blocks(page, "sh"):
        for line in re.findall(r"\bonoma ([^#|\n]+)", shell.replace("\\\n", "")):
            words = line.split()
            command = words[:2] if words[0] in ("vectors", "gazetteer") else words[:1]
            described = run(*command, "--help").stdout
            assert all(word in described for word in words if word.startswith("--")), line
