"""From two texts to small edits, so that cursors, marks and folds stay where they were."""

from itertools import accumulate

from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from hoisql.sql.problems import Edit


def _narrowed(text: str, edit: Edit) -> Edit:
    """The same edit, without what it leaves as it was at either end.

    >>> _narrowed("SELECT a FROM t", Edit(0, 15, "SELECT b FROM t"))
    Edit(start=7, end=8, text='b')
    """
    old, new = text[edit.start : edit.end], edit.text
    # No position lies between the two characters of a CRLF.
    head = len(old[: Prefix.similarity(old, new)].removesuffix("\r"))
    tail = Postfix.similarity(old[head:], new[head:])
    if tail and old[:-tail].endswith("\r"):
        tail -= 1
    return Edit(edit.start + head, edit.end - tail, new[head : len(new) - tail])


def differences(old: str, new: str, offset: int = 0) -> list[Edit]:
    """One edit for each run of changed lines, in order. `old` lies at `offset` in its document.

    >>> differences("a\\nb\\nc\\n", "a1\\nb\\nc2\\n")
    [Edit(start=1, end=1, text='1'), Edit(start=5, end=5, text='2')]
    """
    old_lines, new_lines = old.splitlines(keepends=True), new.splitlines(keepends=True)
    starts = [0, *accumulate(map(len, old_lines))]
    edits = (
        _narrowed(old, Edit(starts[start], starts[end], "".join(new_lines[first:last])))
        for tag, start, end, first, last in Levenshtein.opcodes(old_lines, new_lines).as_list()
        if tag != "equal"
    )
    return [Edit(offset + edit.start, offset + edit.end, edit.text) for edit in edits]
