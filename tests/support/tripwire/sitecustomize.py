"""On PYTHONPATH, this halts a process for good just before it puts a file in place.

TRIPWIRE is a path with that file's name. It is created at the halt, for the test to wait on.
"""

import os
import sys
import threading
from pathlib import Path


def halt_before_renaming(event, arguments):
    if event == "os.rename" and Path(arguments[1]).name == tripwire.name:
        tripwire.touch()
        threading.Event().wait()


if "TRIPWIRE" in os.environ:
    tripwire = Path(os.environ["TRIPWIRE"])
    sys.addaudithook(halt_before_renaming)
