"""Starts the hetcast command. It stands outside the package so that NumPy is not imported."""

import os
import signal
import sys


def main() -> None:
    program = os.path.join(os.path.dirname(__file__), "hetcast", "bin", "hetcast")
    # Python ignores this signal, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(program, [program, *sys.argv[1:]])
