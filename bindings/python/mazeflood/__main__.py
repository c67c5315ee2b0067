"""The `mazeflood` command."""

import signal
import sys
from typing import NoReturn

from ._native import _main


def main() -> NoReturn:
    # Python's handler only sets a flag, which nothing would look at from here on.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    _main(["mazeflood", *sys.argv[1:]], sys.argv[0])


if __name__ == "__main__":
    main()
