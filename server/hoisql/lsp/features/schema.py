"""The tables and columns of the schema tree."""

from hoisql.api.session import Session
from hoisql.database.catalog import Dialect, Table
from hoisql.database.quoting import quote_name, table_sql
from hoisql.lsp.arguments import InDocument, Payload
from hoisql.lsp.server import Server, in_thread


class ColumnNode(Payload, frozen=True):
    name: str
    sql: str
    type: str
    description: str
    nullable: bool
    primary_key: bool
    references: str | None


class TableNode(Payload, frozen=True):
    name: str
    schema: str
    sql: str
    is_view: bool
    description: str
    columns: list[ColumnNode]


class Tree(Payload, frozen=True):
    connection: str
    dialect: Dialect
    tables: list[TableNode]


async def schema(server: Server, where: InDocument) -> Tree:
    session = await in_thread(server.sessions.open, server.connection_name(where.uri))
    return await in_thread(_tree, session)


def _tree(session: Session) -> Tree:
    catalog = session.catalog()
    tables = [_node(table, catalog.dialect) for table in catalog.tables]
    return Tree(session.database.name, catalog.dialect, tables)


def _node(table: Table, dialect: Dialect) -> TableNode:
    references = {
        column: f"{key.target}.{target}"
        for key in table.foreign_keys
        for column, target in zip(key.columns, key.target_columns, strict=False)
    }
    columns = [
        ColumnNode(
            name=column.name,
            sql=quote_name(column.name, dialect),
            type=column.type,
            description=column.comment,
            nullable=column.nullable,
            primary_key=column.name in table.primary_key,
            references=references.get(column.name),
        )
        for column in table.columns
    ]
    sql = table_sql(table, dialect)
    return TableNode(table.name, table.schema, sql, table.is_view, table.comment, columns)
