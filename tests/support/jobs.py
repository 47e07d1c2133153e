"""Jobs for the tests of the worker process, which must be able to import them."""

import os
import threading

from hoisql.errors import HoiSQLError


def process_id(task):
    print("A library's chatter on stdout")
    return os.getpid()


def until_cancelled(task):
    stopped = threading.Event()
    with task.on_cancel(stopped.set):
        task.report("started", 0.5)
        stopped.wait()
    task.check()


def stuck(task):
    task.report("started")
    threading.Event().wait()


def outlast(pid, task):
    """Ends only in another process than `pid`."""
    return stuck(task) if os.getpid() == pid else os.getpid()


def crash(task):
    os._exit(1)


def refuse(task):
    raise HoiSQLError("editor.no_rows")


def bug(secret, task):
    raise ValueError(secret)
