import json

import click

from onoma.training.recipe import load_recipe, recipe_file, recipes


@click.command("recipes")
@click.argument("name", required=False)
@click.option("--lang", help="Show every key's value for this language, as JSON.")
def command(name: str | None, lang: str | None) -> None:
    """List the built-in recipes, or print the recipe NAME."""
    if name is None:
        for known, description in recipes().items():
            click.echo(f"{known:<22} {description}")
    elif lang:
        click.echo(json.dumps(load_recipe(name, lang).model_dump(), indent=1))
    else:
        click.echo(recipe_file(name).read_text(encoding="utf-8"), nl=False)
