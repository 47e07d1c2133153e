"""A clause out of its place, a second WHERE, and a statement that begins inside another."""

from collections.abc import Iterator

from hoisql.messages import tr
from hoisql.sql.keywords import CLAUSES, SET_OPERATORS
from hoisql.sql.problems import Edit, Fix, Problem, error
from hoisql.sql.reading.query import Query

_JOIN_WORDS = ("INNER", "LEFT", "RIGHT", "FULL", "OUTER", "CROSS", "NATURAL")
_OPENERS = ("SELECT", "CREATE", "INSERT", "DELETE", "DROP", "ALTER")


def find(query: Query) -> Iterator[Problem]:
    if not query.malformed:
        return
    seen: dict[int, list[int]] = {}
    for at, token in enumerate(query.tokens):
        clauses = seen.setdefault(token.depth, [])
        if token.key == "(":
            seen[token.depth + 1] = []
        elif token.key in SET_OPERATORS:
            clauses.clear()
        elif clauses and token.depth == 0 and token.key in _OPENERS and query.key(at + 1) != "(":
            end = query.tokens[at - 1].end
            fix = Fix(tr("checks.add_semicolon"), (Edit(end, end, ";"),))
            yield error("syntax", token.span, tr("checks.missing_semicolon"), fix)
            return
        elif _opens_clause(query, at) and (clauses or token.key == "SELECT"):
            if problem := _misplaced(query, at, clauses):
                yield problem
                return
            clauses.append(at)


def _opens_clause(query: Query, at: int) -> bool:
    if query.key(at) in ("GROUP", "ORDER"):
        return query.key(at + 1) == "BY"
    return query.key(at) in CLAUSES and query.key(at - 1) not in ("DISTINCT", ".")


def _misplaced(query: Query, at: int, clauses: list[int]) -> Problem | None:
    tokens, token = query.tokens, query.tokens[at]
    later = [c for c in clauses if CLAUSES.index(query.key(c)) > CLAUSES.index(token.key)]
    if later and token.key != "SELECT":
        start, end = tokens[_first_word(query, at)].start, _clause_end(query, at)
        target = tokens[_first_word(query, later[0])].start
        edits = (Edit(target, target, query.text[start:end] + " "), query.removal((start, end)))
        fields = {"clause": token.key, "other": query.key(later[0])}
        # A condition after a LIMIT may have been meant for the limited rows.
        fix = Fix(tr("checks.move_clause", **fields), edits)
        return error("syntax", token.span, tr("checks.clause_order", **fields), fix)
    if token.key in ("WHERE", "HAVING") and clauses and query.key(clauses[-1]) == token.key:
        brackets = (*_bracketing(query, clauses[-1]), *_bracketing(query, at))
        fix = query.change(token.span, query.keywords("AND"), *brackets)
        return error("syntax", token.span, tr("checks.second_clause", clause=token.key), fix)
    return None


def _first_word(query: Query, at: int) -> int:
    while query.key(at - 1) in _JOIN_WORDS:
        at -= 1
    return at


def _clause_end(query: Query, start: int) -> int:
    tokens, depth = query.tokens, query.tokens[start].depth
    for at in range(start + 1, len(tokens)):
        ends = _opens_clause(query, at) or tokens[at].key in (";", *SET_OPERATORS)
        if tokens[at].depth < depth or (tokens[at].depth == depth and ends):
            return tokens[_first_word(query, at) - 1].end
    return query.end


def _bracketing(query: Query, clause: int) -> tuple[Edit, ...]:
    """Keeps an OR inside its own clause once AND joins the two."""
    end = _clause_end(query, clause)
    inside = [token for token in query.tokens[clause + 1 :] if token.end <= end]
    if not any(token.key == "OR" for token in inside):
        return ()
    return Edit(inside[0].start, inside[0].start, "("), Edit(end, end, ")")
