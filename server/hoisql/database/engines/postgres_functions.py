"""Asking PostgreSQL what a query's functions are, since a read-only transaction stops few of them.

A volatile function in C, or in an untrusted language, can do anything, so it must be known to be
harmless. One in SQL or PL/pgSQL is as safe as the functions that it calls, and so is a view.
"""

import re

import psycopg

from hoisql.database.effects import has_effects
from hoisql.database.engines.link import Row
from hoisql.database.errors import NotARead
from hoisql.database.readonly import called_names
from hoisql.database.tokens import tokenize

_HARMLESS = re.compile(
    "|".join(
        r"""
        random\w* setseed array_(sample|shuffle) normal_rand gen_random_\w+ gen_salt uuid\w+
        pgp_\w+ clock_timestamp timeofday pg_sleep\w* bernoulli system system_(rows|time)
        current_query currval lastval pg_sequence_last_value pg_\w+_size pg_partition_\w+
        pg_(current|last)_\w+ pg_is_\w+ pg_(\w+_)?blocking_pids pg_lock_status pg_control_\w+
        pg_stat_get_\w+ pg_get_\w+ pg_show_\w+ pg_xact_\w+ txid_status pg_jit_available
        pg_stat_statements(_info)? pgstat\w+ pg_buffercache_(pages|summary) st_\w+ lo_get
        """.split()  # noqa: SIM905
    )
)
# These are declared stable, and yet run the SQL that they are given.
_RUNNING_TEXT = re.compile(r"crosstab\d?|connectby")
_CALL = re.compile(r'(?<![\w$])([\w$]++)"?\s*+\(')
_DEFINITIONS = """
    SELECT p.proname, p.provolatile = 'v' AND NOT l.lanpltrusted,
           CASE WHEN l.lanpltrusted AND p.oid >= 16384 THEN pg_get_functiondef(p.oid) ELSE '' END
    FROM pg_catalog.pg_proc p JOIN pg_catalog.pg_language l ON l.oid = p.prolang
    WHERE lower(p.proname) = ANY(%s)
"""
_CALLED_BY_VIEWS = r"""
    WITH RECURSIVE views AS (
        SELECT oid FROM pg_catalog.pg_class
        WHERE relname = ANY(%s::name[]) AND relkind = 'v' AND oid >= 16384
      UNION
        SELECT d.refobjid FROM views
        JOIN pg_catalog.pg_rewrite r ON r.ev_class = views.oid
        JOIN pg_catalog.pg_depend d ON d.classid = 'pg_rewrite'::regclass AND d.objid = r.oid
        JOIN pg_catalog.pg_class c ON c.oid = d.refobjid AND c.relkind = 'v' AND c.oid >= 16384
    )
    SELECT DISTINCT lower(p.proname) FROM views
    JOIN pg_catalog.pg_rewrite r ON r.ev_class = views.oid
    CROSS JOIN regexp_matches(r.ev_action::text, ':funcid (\d+)', 'g') AS found
    JOIN pg_catalog.pg_proc p ON p.oid = found[1]::oid
"""


def refuse_unsafe_functions(db: psycopg.Connection[Row], sql: str) -> None:
    tokens = list(tokenize(sql, "postgres"))
    pending = set(called_names(tokens, bare_fields=True))
    if any(map(_RUNNING_TEXT.fullmatch, pending)):
        pending |= _calls_in(sql)
    names = {token.word or token.text.strip('"') for token in tokens if token.kind != "string"}
    pending |= {name for (name,) in db.execute(_CALLED_BY_VIEWS, [list(names)])}
    seen: set[str] = set()
    while pending:
        seen |= pending
        definitions = db.execute(_DEFINITIONS, [list(pending)]).fetchall()
        for name, can_do_anything, _ in definitions:
            if has_effects(name, "postgres") or (can_do_anything and not _HARMLESS.fullmatch(name)):
                raise NotARead("database.function_refused", name=name)
        pending = {name for *_, source in definitions for name in _calls_in(source)} - seen


def _calls_in(source: str) -> set[str]:
    """Inside strings too, where dynamic SQL is kept."""
    return set(_CALL.findall(source.lower()))
