"""Starts the command. It imports nothing beforehand, so that Ctrl-C is handled from the first moment."""

import sys


def main() -> None:
    try:
        from gistree import cli

        cli.main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
