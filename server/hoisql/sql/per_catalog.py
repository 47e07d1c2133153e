"""Keeps what is worked out from a catalog for as long as that catalog lives."""

import threading
import weakref
from collections.abc import Callable
from typing import TypeVar

from hoisql.database.catalog import Catalog

T = TypeVar("T")


def per_catalog(build: Callable[[Catalog], T]) -> Callable[[Catalog], T]:
    """What `build` returns must not hold the catalog itself, or neither is ever freed."""
    built: dict[int, T] = {}  # By identity, since hashing a catalog walks through all its columns.
    building = threading.Lock()

    def lookup(catalog: Catalog) -> T:
        if id(catalog) not in built:
            with building:
                if id(catalog) not in built:
                    built[id(catalog)] = build(catalog)
                    weakref.finalize(catalog, built.pop, id(catalog), None)
        return built[id(catalog)]

    return lookup
