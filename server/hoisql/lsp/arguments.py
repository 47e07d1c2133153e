"""The names of the commands, and the arguments that several of them take."""

from enum import StrEnum

import msgspec
from lsprotocol import types as lsp


class Command(StrEnum):
    GENERATE = "hoisql.server.generate"
    REVISE = "hoisql.server.revise"
    REFINE = "hoisql.server.refine"
    APPLY_PREVIEW = "hoisql.server.applyPreview"
    APPLY_FIX = "hoisql.server.applyFix"
    FIX_ALL = "hoisql.server.fixAll"
    SAVE_EXAMPLE = "hoisql.server.saveExample"
    REINDEX = "hoisql.server.reindex"
    APPROVE = "hoisql.server.approve"

    # A rich client implements these itself.
    RUN = "hoisql.run"
    ASK_TO_REFINE = "hoisql.refine"
    PREVIEW_REVISION = "hoisql.previewRevision"

    def call(self, title: str, argument: "Payload") -> lsp.Command:
        return lsp.Command(title, self.value, arguments=[msgspec.to_builtins(argument)])


class Payload(msgspec.Struct, frozen=True, rename="camel"):
    """A JSON object of our own part of the protocol."""


class Place(Payload, frozen=True, omit_defaults=True):
    uri: str
    position: lsp.Position
    anchor: int | None = None
    """From a lens: a checksum of the text that it stood on."""


class InDocument(Payload, frozen=True):
    """Without a `uri`, it means the default connection."""

    uri: str | None = None


class Named(Payload, frozen=True):
    name: str


class Outcome(Payload, frozen=True):
    sql: str
    summary: str
