import atexit
import gc


def run() -> None:
    # A short run would spend a tenth of its time searching the libraries' objects for cycles:
    # again and again while they are imported, and once more on the way out.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    from onoma.cli.main import main

    main()


if __name__ == "__main__":
    run()
