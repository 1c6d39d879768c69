"""Every speed benchmark in turn. Use a quiet machine; --scale 10 shows how each job grows."""

import subprocess
import sys

from benchmarks.harness import ROOT, parser

SCALED = """tagging startup bulk server formats evaluate vectors papers pdf_to_map geocoding
    gazetteer report""".split()  # noqa: SIM905
_TRAINING = ("training", "--only", "epoch", "recipes")

scale = str(parser(__doc__).parse_args().scale)
for name, *options in [*((name,) for name in SCALED), _TRAINING]:
    print(f"## {name}\n", flush=True)
    command = [sys.executable, "-m", f"benchmarks.{name}", "--scale", scale, *options]
    subprocess.run(command, cwd=ROOT, check=True)
