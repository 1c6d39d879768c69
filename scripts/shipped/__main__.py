"""Train one shipped model into the package. A stopped run goes on where it was."""

import argparse
import logging
from pathlib import Path

import onoma
from benchmarks.harness import DATA
from onoma.runtime.catalogue import SHIPPED
from onoma.training.recipe import parse_settings
from scripts.shipped.cards import write_card
from scripts.shipped.corpora import untokenised
from scripts.shipped.plans import PLANS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=PLANS)
    parser.add_argument("-o", "--output", type=Path, help="default: its place in the package")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--threads", type=int)
    arguments = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("onoma").setLevel(logging.INFO)

    plan = PLANS[arguments.name]
    settings = {}
    if plan.vocabulary:
        settings["features.vectors.text"] = sorted(map(str, (DATA / "text").glob(plan.vocabulary)))
    gold, dev = plan.gold(), plan.dev()
    if plan.own_tokens:
        gold, dev = untokenised(gold), untokenised(dev)
    options = {
        "recipe": Path(__file__).with_name(f"{arguments.name}.toml"),
        "dev": dev,
        "output": arguments.output or SHIPPED / arguments.name,
        "lang": plan.lang,
        "settings": settings | parse_settings(arguments.set),
        "threads": arguments.threads,
        "resume": True,
        "overwrite": True,
    }
    if plan.teacher:
        onoma.distil(plan.teacher, map(onoma.Document, plan.text()), gold, **options)
    else:
        onoma.train(train=gold, **options)
    write_card(arguments.name, options["output"])


main()
