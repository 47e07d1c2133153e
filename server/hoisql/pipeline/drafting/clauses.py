"""Reads a question in symbols, clause by clause. Each rule takes its words out of the text."""

import re
from collections.abc import Callable
from dataclasses import replace

from hoisql.database.catalog import Catalog
from hoisql.pipeline.drafting.plan import Condition, Plan, Term, Unclear
from hoisql.pipeline.drafting.symbols import Symbols

_COMPARISONS = {
    "more than": ">",
    "greater than": ">",
    "higher than": ">",
    "larger than": ">",
    "above": ">",
    "over": ">",
    "less than": "<",
    "fewer than": "<",
    "lower than": "<",
    "smaller than": "<",
    "below": "<",
    "under": "<",
    "at least": ">=",
    "at most": "<=",
    "exactly": "=",
    "equal to": "=",
}
_HIGHEST = "highest|largest|greatest|biggest|maximum|max"
_LOWEST = "lowest|smallest|minimum|min"
_AGGREGATES = {
    "AVG": "average|mean",
    "SUM": "total|sum of",
    "MAX": _HIGHEST,
    "MIN": _LOWEST,
}
_ASKING = "show|list|including"
_FILLERS = (
    f"{_ASKING}|find|give|return|tell|me|us|please|what|which|who|whose|that|is|are|there|do|does"
    "|of|in|from|for|with|has|have|having|and|all|their|its|them|living|located|named|called|[,.?:;()]"
)
_ACCOUNTED_FOR = re.compile(rf" (?:(?:{_FILLERS}|[TCMV]\d+) )*")
_DOUBTFUL = re.compile(
    r"C\d+ of (?:all )?C"  # One of the two is no output.
    r"|(?:with|has|have|having|V\d+) C"  # A condition that was not understood.
    rf"|(?:{_ASKING}|find|,) T\d+ (?:,|and) [TCM]|C\d+ (?:,|and) T"  # A table as an output.
)

# The words that patterns are written with. Each takes the space after it.
_SHORTHAND = {
    "TABLE": r"(T\d+) ",
    "COLUMN": r"(C\d+) ",
    "MEASURE": r"(M\d+) ",
    "VALUE": r"(V\d+) ",
    "NUMBER": r"(-?\d[\d.]*) ",
    "COMPARED": f"({'|'.join(_COMPARISONS)}) ",
    "FUNCTIONS": f"((?:(?:{'|'.join(_AGGREGATES.values())}) (?:, )?(?:and )?)+)",
    "DIRECTION": "(ascending|descending) ",
    "WITH": "(?:(?:that|which|who) )?(?:with|has|have|having) ",
    "BETWEEN": r"((?:(?:of|in|from|V\d+) )*)",
}


def read_plan(symbols: Symbols, catalog: Catalog) -> Plan:
    return _Reader(symbols, catalog).read()


class _Reader:
    def __init__(self, symbols: Symbols, catalog: Catalog) -> None:
        self._symbols = symbols
        self._terms = symbols.terms
        self._catalog = catalog
        self._text = symbols.text
        self._plan = Plan()
        self._share: str | None = None

    def read(self) -> Plan:
        plan = self._plan
        plan.tables = list(dict.fromkeys(term.table for term in self._found(r"T\d+")))
        rules: dict[str, Callable[..., str]] = {
            r"((?:C\d+ (?:, )?(?:and )?)+)(?:of|for) (?:all )?TABLE": self._owned,
            "rounded to NUMBERdecimals? (?:places? )?": self._rounding,
            "VALUEor VALUE": self._either,
            "COLUMN((?:is|are|equal to|of) )?VALUE": self._labelled,
            "TABLE(?:named |called )?VALUE": self._placed,
            "COLUMN(?:is |are )?(?:between|from) NUMBER(?:and|to) NUMBER": self._between,
            "COLUMN(?:is |are |of )?COMPAREDNUMBER": self._comparison,
            "COMPAREDNUMBERCOLUMN": lambda how, n, column: self._comparison(column, how, n),
            "(?:without any|without|WITHno|(?:do|does) not have(?: any)?) TABLE"
            "(?:(?:of|in|from|with) VALUE)?": self._lack,
            "TABLEBETWEENWITHCOMPAREDNUMBERTABLE": self._having,
            "TABLEBETWEENWITHmost (?:number of )?TABLE": self._most,
            "(?:how many|(?:total )?number of|count(?: total)?(?: number)?(?: of)?) "
            r"((?:distinct|different|unique) )?([TC]\d+) ": self._count,
            f"TABLEBETWEENWITH(?:({_HIGHEST})|{_LOWEST}) COLUMN": self._extreme,
            "FUNCTIONS(?:of )?COLUMN": self._aggregates,
            "VALUEmakes up percentage of MEASURE": self._percentage,
            r"(?:sorted|ordered) by ([CM]\d+) (?:in )?(?:DIRECTION)?(?:order )?": self._order,
            r"(?:sorted |ordered )?in DIRECTIONorder (?:of|by) ([CM]\d+) ": (
                lambda way, key: self._order(key, way)
            ),
            "sorted DIRECTION": self._same_order,
            r"(?:(?:for )?each|per) ([TC]\d+) ": self._grouping,
            r"(?<=M\d )(?:of )?by ([TC]\d+) ": self._grouping,
            "(?:top )?NUMBERTABLE": self._limit,
            "(?:distinct|different|unique) ": self._distinct,
            r"and number of (?:unit )?(?=[,.?]|$)": self._count_again,
        }
        for pattern, rule in rules.items():
            self._apply(pattern, rule)
        if not _ACCOUNTED_FOR.fullmatch(self._text) or _DOUBTFUL.search(self._text):
            raise Unclear
        self._take_outputs()
        self._take_values()
        return plan

    def _apply(self, pattern: str, rule: Callable[..., str]) -> None:
        spelled = re.sub("|".join(_SHORTHAND), lambda word: _SHORTHAND[word[0]], pattern)
        self._text = re.sub(f"(?<= ){spelled}", lambda found: rule(*found.groups()), self._text)

    def _found(self, pattern: str, text: str | None = None) -> list[Term]:
        return [self._terms[symbol] for symbol in re.findall(pattern, text or self._text)]

    def _moved(self, term: Term, table: str) -> Term:
        """To that table, if it has a column of the same name."""
        holder = self._catalog.table(table)
        column = holder and term.column and not term.aggregate and holder.column(term.column)
        return Term(table, column.name) if column else term

    def _owned(self, columns: str, table: str) -> str:
        for symbol in re.findall(r"C\d+", columns):
            self._terms[symbol] = self._moved(self._terms[symbol], self._terms[table].table)
            if self._terms[symbol].table != self._terms[table].table:
                raise Unclear
        return f"{columns}of {table} "

    def _rounding(self, decimals: str) -> str:
        self._plan.decimals = decimals
        return ""

    def _either(self, one: str, other: str) -> str:
        readings = self._symbols.readings
        readings[one] = [
            Condition(a.term, f"({a.test} OR {b.test})")
            for a in readings[one]
            for b in readings[other]
            if a.term == b.term
        ]
        return f"{one} "

    def _labelled(self, column: str, verb: str | None, value: str) -> str:
        """`city is Huế` says where the value is, but `city of Lan` asks for the city."""
        name, readings = self._terms[column].column, self._symbols.readings
        if fitting := [reading for reading in readings[value] if reading.term.column == name]:
            if verb != "of ":
                readings[value] = fitting
                return f"{value} "
        elif verb == "of ":
            return f"{column} of {value} "
        raise Unclear

    def _placed(self, table: str, value: str) -> str:
        readings, name = self._symbols.readings, self._terms[table].table
        readings[value] = [r for r in readings[value] if r.term.table == name] or readings[value]
        return f"{table} {value} "

    def _between(self, column: str, low: str, high: str) -> str:
        return self._numeric_test(column, f"{{}} BETWEEN {low} AND {high}")

    def _comparison(self, column: str, words: str, number: str) -> str:
        return self._numeric_test(column, f"{{}} {_COMPARISONS[words]} {number}")

    def _numeric_test(self, column: str, test: str) -> str:
        return f"{self._symbols.for_readings([Condition(self._number(column), test)])} "

    def _number(self, symbol: str) -> Term:
        term = self._terms[symbol]
        table = self._catalog.table(term.table)
        column = table and table.column(term.column or "")
        if not column or column.kind != "number":
            raise Unclear
        return term

    def _lack(self, table: str, value: str | None) -> str:
        if self._plan.lacking:
            raise Unclear
        self._plan.lacking = name = self._terms[table].table
        if not value:
            return ""
        readings = self._symbols.readings
        readings[value] = [reading for reading in readings[value] if reading.term.table == name]
        return f"{value} "

    def _having(self, subject: str, between: str, words: str, number: str, counted: str) -> str:
        if _COMPARISONS[words].startswith("<") or float(number) < 1:
            raise Unclear  # A join would lose those that have none.
        count = replace(self._terms[counted], aggregate="COUNT")
        self._plan.having = Condition(count, f"{{}} {_COMPARISONS[words]} {number}")
        return self._grouping(subject) + between

    def _most(self, subject: str, between: str, counted: str) -> str:
        self._sort(replace(self._terms[counted], aggregate="COUNT"), descending=True)
        self._plan.limit = "1"
        return self._grouping(subject) + between

    def _extreme(self, subject: str, between: str, highest: str | None, column: str) -> str:
        self._sort(self._moved(self._number(column), self._terms[subject].table), bool(highest))
        self._plan.limit = "1"
        return f"{subject} {between}"

    def _count(self, distinct: str | None, counted: str) -> str:
        term = self._terms[counted]
        if term.column and not distinct:
            raise Unclear  # `number of employees` may be the name of a column.
        return f"{self._symbols.for_term(replace(term, aggregate='COUNT'))} "

    def _count_again(self) -> str:
        """Vietnamese need not repeat what is counted."""
        counts = [t for t in [*self._found(r"M\d+"), self._plan.order] if t and t.aggregate]
        if len(set(counts)) != 1:
            raise Unclear
        return f"{self._symbols.for_term(counts[0])} "

    def _aggregates(self, words: str, column: str) -> str:
        names = [
            name
            for word in re.findall("|".join(_AGGREGATES.values()), words)
            for name, pattern in _AGGREGATES.items()
            if re.fullmatch(pattern, word)
        ]
        if len(names) > 1 and not re.search("and|,", words):
            raise Unclear  # `highest total`
        terms = (replace(self._number(column), aggregate=name) for name in names)
        return "".join(f"{self._symbols.for_term(term)} " for term in terms)

    def _percentage(self, value: str, measure: str) -> str:
        self._share = value
        return f"{value} {measure} "

    def _order(self, key: str, direction: str | None) -> str:
        self._sort(self._terms[key], direction == "descending")
        return ""

    def _same_order(self, direction: str) -> str:
        if not self._plan.order:
            if not (measures := re.findall(r"M\d+", self._text)):
                raise Unclear
            return self._order(measures[-1], direction)
        if self._plan.descending != (direction == "descending"):
            raise Unclear
        return ""

    def _sort(self, key: Term, descending: bool) -> None:
        if self._plan.order:
            raise Unclear
        self._plan.order, self._plan.descending = key, descending

    def _grouping(self, key: str) -> str:
        if self._plan.group not in (None, self._terms[key]):
            raise Unclear
        self._plan.group = self._terms[key]
        return f"{key} " if key[0] == "T" else ""

    def _limit(self, number: str, table: str) -> str:
        if self._plan.limit != "1" or not number.isdigit():
            raise Unclear
        self._plan.limit = number
        return f"{table} "

    def _distinct(self) -> str:
        self._plan.distinct = True
        return ""

    def _take_outputs(self) -> None:
        """A closing `show ...` lists them, in the order that is wanted."""
        plan = self._plan
        home = plan.group.table if plan.group else next(iter(plan.tables), "")

        def outputs(text: str) -> list[Term]:
            found = self._found(r"[CM]\d+", text + " ")
            strays = (t for t in found if plan.group or t.table not in plan.tables)
            moved = {term: self._moved(term, home) for term in strays}
            return list(dict.fromkeys(moved.get(term, term) for term in found))

        everything = outputs(self._text)
        listed = outputs(re.split(f" (?:{_ASKING})(?= )", self._text)[-1])
        if listed and set(listed) != set(everything):
            raise Unclear
        plan.outputs = listed or everything
        if plan.group and plan.group.column and self._moved(plan.group, home) not in plan.outputs:
            plan.outputs.insert(0, plan.group)

    def _take_values(self) -> None:
        """A value is sought in the named tables first. But in `albums of X`, X is no album."""
        for value in dict.fromkeys(re.findall(r"V\d+", self._text)):
            owned = self._found(rf"([TM]\d+) (?:of|in|from) {value} ")

            def doubt(reading: Condition, owned: list[Term] = owned) -> tuple[bool, bool]:
                term = reading.term
                is_title = re.search("name|title|ten", term.column or "", re.IGNORECASE)
                is_itself = bool(is_title) and any(t.table == term.table for t in owned)
                return is_itself, term.table not in self._plan.tables

            if value == self._share:
                self._plan.share_of = len(self._plan.filters)
            self._plan.filters.append(sorted(self._symbols.readings[value], key=doubt))
