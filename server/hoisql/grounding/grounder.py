"""Puts a question's values, schema and examples together."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import replace
from pathlib import Path

from hoisql.config.settings import Settings
from hoisql.database import Database
from hoisql.database.catalog import Catalog
from hoisql.errors import HoiSQLError
from hoisql.examples.pool import ExamplePool
from hoisql.grounding.descriptions import description_files, read_descriptions
from hoisql.grounding.glossary import Glossary, glossary_file
from hoisql.grounding.pruning import Pruner
from hoisql.grounding.references import names_in, references
from hoisql.grounding.result import Grounding
from hoisql.grounding.schema.ranker import SURE_VALUE, SchemaRanker
from hoisql.grounding.thorough import Advisor
from hoisql.grounding.values import ValueFinder
from hoisql.index.values import ValueIndex
from hoisql.models.base import Model
from hoisql.tasks import Task
from hoisql.text.encoder import Encoder

_SIMILAR_EXAMPLE = 0.6
_PRECEDENTS = 2
_WIDER = 2
_LITERAL = re.compile(r"(?<!\w)'([^'%]{2,80})'(?!\w)")
_MAX_LITERALS = 8


class Grounder:
    """Follows changes to the schema, the description files and the glossary by itself."""

    def __init__(
        self,
        database: Database,
        index: ValueIndex,
        encoder: Encoder,
        pool: ExamplePool,
        settings: Settings,
        workspace: Path,
    ) -> None:
        self.finder = ValueFinder(index, database, encoder)
        self._database = database
        self._index = index
        self._encoder = encoder
        self._pool = pool
        self._settings = settings.ask
        self._workspace = workspace
        self._ranker: tuple[Hashable, SchemaRanker] | None = None
        self._glossary: tuple[Hashable, Glossary] | None = None

    def prepare(self, task: Task) -> None:
        """Does now what the first question would have to wait for."""
        if self._database.catalog().tables:
            self._current_ranker(task)
        self.finder.prepare(task)
        self._pool.prepare(task)

    def ground(
        self,
        question: str,
        task: Task,
        *,
        evidence: str | None = None,
        max_tables: int | None = None,
        model: Model | None = None,
    ) -> Grounding:
        """`model` is asked only in thorough mode, and by the example strategies that need one."""
        if max_tables is not None and max_tables < 1:
            raise HoiSQLError("grounding.bad_max_tables", count=max_tables)
        catalog = self._database.catalog()
        if not any(table.columns for table in catalog.tables):
            return Grounding(question, fits=False)
        hints = [evidence.strip()] if evidence and evidence.strip() else []
        hints += map(str, self._current_glossary().applying_to(question))
        advisor = None
        if model and self._settings.mode == "thorough":
            advisor = Advisor(model, "\n".join([question, *hints]), task)
        keywords = advisor.keywords() if advisor else []
        self._current_ranker(task).read_ahead(question, task)
        values = self.finder.find(question, task, [*keywords, *_literals(hints)])
        partial = self._index.state != "ready"
        grounding = Grounding(question, values, evidence=hints, partial_index=partial)

        pruner = self._pruner(grounding, task, keywords, self._precedents(question, catalog, task))
        whole = None if max_tables and max_tables < len(catalog.tables) else pruner.whole()
        selection = whole or pruner.best(max_tables or self._settings.max_tables)
        if advisor:
            matched = {(value.table, value.column) for value in values}
            selection = advisor.narrow(selection, matched, catalog, pruner.render)
        grounding = pruner.explain(selection, advisor.reasons if advisor else {})
        examples = self._pool.select(
            question,
            task=task,
            database=self._database.name,
            dialect=catalog.dialect,
            masked=list(dict.fromkeys(v.mention for v in values if v.score >= SURE_VALUE)),
            schema=pruner.render(selection),
            model=model,
        )
        return replace(grounding, examples=examples)

    def widen(self, grounding: Grounding, task: Task, sql: str = "") -> Grounding:
        """With twice the room, so that a pruning miss is not final. Keeps what `sql` names."""
        catalog = self._database.catalog()
        if not any(table.columns for table in catalog.tables):
            return grounding
        named = names_in(sql, catalog)
        pruner = self._pruner(grounding, task, [sql], named, _WIDER)
        tables = [*sorted({table for table, _ in named}), *grounding.tables]
        required = [table for table in dict.fromkeys(tables) if catalog.table(table)]
        limit = max(_WIDER * self._settings.max_tables, len(required))
        selection = pruner.whole() or pruner.best(limit, required)
        return replace(pruner.explain(selection, {}), fits=True)

    def _pruner(
        self,
        grounding: Grounding,
        task: Task,
        context: Sequence[str],
        precedents: set[tuple[str, str]],
        room: int = 1,
    ) -> Pruner:
        ranker = self._current_ranker(task)
        ranking = ranker.rank(
            grounding.question,
            context=[*grounding.evidence, *context],
            values=grounding.values,
            precedents=precedents,
        )
        task.check()
        budget = room * self._settings.schema_tokens
        return Pruner(grounding, ranking, self._index, budget)

    def _precedents(self, question: str, catalog: Catalog, task: Task) -> set[tuple[str, str]]:
        saved = self._pool.saved_for(self._database.name, question, task)[:_PRECEDENTS]
        similar = [example for example in saved if (example.similarity or 0) >= _SIMILAR_EXAMPLE]
        return {name for example in similar for name in references(example.sql, catalog)}

    def _current_ranker(self, task: Task) -> SchemaRanker:
        catalog = self._database.catalog()
        files = description_files(self._database, self._workspace)
        version = id(catalog), _versions(files)  # The ranker keeps its catalog alive.
        if not self._ranker or self._ranker[0] != version:
            descriptions = read_descriptions(catalog, files)
            folder = self._database.cache_dir
            self._ranker = version, SchemaRanker(catalog, descriptions, self._encoder, folder, task)
        return self._ranker[1]

    def _current_glossary(self) -> Glossary:
        path = glossary_file(self._workspace)
        version = _versions([path] if path.is_file() else [])
        if not self._glossary or self._glossary[0] != version:
            self._glossary = version, Glossary(path, self._database.name)
        return self._glossary[1]


def _versions(files: Sequence[Path]) -> Hashable:
    return tuple((path, (status := path.stat()).st_mtime_ns, status.st_size) for path in files)


def _literals(hints: Sequence[str]) -> list[str]:
    """The quoted values of the evidence, whose stored spelling the model needs too."""
    return [found for hint in hints for found in _LITERAL.findall(hint)][:_MAX_LITERALS]
