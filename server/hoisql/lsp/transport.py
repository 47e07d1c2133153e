"""Where pygls's own behaviour will not do."""

from typing import Any

from cattrs import Converter
from lsprotocol import types as lsp
from lsprotocol.converters import get_converter
from pygls.protocol import JsonRPCNotification, JsonRPCRequestMessage, LanguageServerProtocol

# pygls splits lines at U+2028 and form feeds, and lets a cancelled command run on.
_REPLACED = (
    lsp.TEXT_DOCUMENT_DID_OPEN,
    lsp.TEXT_DOCUMENT_DID_CHANGE,
    lsp.TEXT_DOCUMENT_DID_CLOSE,
    lsp.WORKSPACE_EXECUTE_COMMAND,
)


class Transport(LanguageServerProtocol):
    """Leaves the replaced methods to the server's own features."""

    def _register_builtin_features(self) -> None:
        super()._register_builtin_features()  # type: ignore[no-untyped-call]
        for method in _REPLACED:
            del self.fm.builtin_features[method]


def plain_converter() -> Converter:
    """The params of a custom method stay plain JSON, and may be left out."""

    def as_it_is(message: dict[str, Any], kind: Any) -> Any:
        return kind(**{"params": None, **message})

    converter = get_converter()
    converter.register_structure_hook(JsonRPCRequestMessage, as_it_is)
    converter.register_structure_hook(JsonRPCNotification, as_it_is)
    return converter
