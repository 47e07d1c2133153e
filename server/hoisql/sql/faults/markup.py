"""What a chat window or a word processor adds to SQL: fences, escapes and curly quotes."""

import re
from collections.abc import Iterator

from hoisql.messages import tr
from hoisql.sql.masking import mask
from hoisql.sql.problems import Edit, Fix, Problem, error
from hoisql.sql.reading.query import Query

_FENCE = re.compile(
    r"```+(?:\w*(?:sql|postgres|duckdb|trino)\w*\b|\w+(?=[ \t]*\r?\n))?[ \t]*", re.I
)
_LINE_END = re.compile(r"(?:\r?\n)?")
_ESCAPE = re.compile(r"\\(?=[_*])")
_CURLY = re.compile("[‘’][^‘’\r\n]*[‘’]|[“”][^“”\r\n]*[“”]")
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200b\u202f\u3000]")


def find(query: Query) -> Iterator[Problem]:
    if fences := _fences(query):
        fix = Fix(tr("checks.remove_fence"), tuple(fences), safe=True)
        yield error("markup", (fences[0].start, fences[0].end), tr("checks.fence"), fix)
        return
    code = mask(query.text, query.dialect).code
    edits = [Edit(*found.span(), "") for found in _ESCAPE.finditer(code)]
    if query.verdict.reason:  # Some engines take these as spaces or as letters of a name.
        edits += [Edit(*found.span(), _straight(found[0])) for found in _CURLY.finditer(code)]
        spaces = _ODD_SPACE.finditer(_CURLY.sub(lambda found: "'" * len(found[0]), code))
        edits += [Edit(*found.span(), " " * (found[0] != "\u200b")) for found in spaces]
    if edits:
        # Each quoted piece is hidden in `code`, so one that holds a plain quote is left as it is.
        edits = [e for e in edits if "'" not in code[e.start : e.end]]
        fix = Fix(tr("checks.use_plain_characters"), tuple(edits), safe=True)
        for edit in edits[:1]:
            yield error("markup", (edit.start, edit.end), tr("checks.pasted_characters"), fix)


def _fences(query: Query) -> list[Edit]:
    first = next((t for t in query.tokens if t.text.startswith("```")), None)
    if first is None:
        return []
    edits = []
    for fence in _FENCE.finditer(query.text, first.start):
        start, end = fence.span()
        if start == 0 or query.text[start - 1] == "\n":
            end = next(_LINE_END.finditer(query.text, end)).end()
        edits.append(Edit(start, end, ""))
    return edits


def _straight(quoted: str) -> str:
    quote = "'" if quoted[0] in "‘’" else '"'
    return quote + quoted[1:-1] + quote
