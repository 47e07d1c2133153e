"""CHESS's recipe: a MinHash of character 3-grams for each value, in datasketch's MinHashLSH."""

from collections.abc import Iterable
from typing import Any


class ChessIndex:
    def __init__(self, values: Iterable[str]) -> None:
        from datasketch import MinHashLSH

        self._lsh = MinHashLSH(threshold=0.01, num_perm=100)
        self._signatures = {value: _signature(value) for value in values}
        for value, signature in self._signatures.items():
            self._lsh.insert(value, signature)

    def search(self, text: str, limit: int) -> list[tuple[float, str]]:
        wanted = _signature(text)
        scored = ((wanted.jaccard(self._signatures[v]), v) for v in self._lsh.query(wanted))
        return sorted(scored, reverse=True)[:limit]


def _signature(text: str) -> Any:
    from datasketch import MinHash

    signature = MinHash(num_perm=100)
    for start in range(len(text) - 2):
        signature.update(text[start : start + 3].encode())
    return signature
