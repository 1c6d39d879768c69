"""How long each command takes to print its help, beside Python doing nothing."""

import sys

from benchmarks.harness import ONOMA, parser, print_table, run
from onoma.cli.main import main as group


def milliseconds(*command: str) -> float:
    return 1000 * sorted(run(*command).seconds for _ in range(3))[1]


def main() -> None:
    parser(__doc__).parse_args()
    rows = [("python -c pass", milliseconds(sys.executable, "-c", "pass"))]
    for name in ["", *group.list_commands(None)]:
        rows.append((f"onoma {name} --help", milliseconds(ONOMA, *name.split(), "--help")))
    print_table(["Command", "ms"], rows)


if __name__ == "__main__":
    main()
