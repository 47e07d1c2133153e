import pytest
from click.testing import CliRunner

from hoisql.cli import main


@pytest.fixture
def hoisql(workspace):
    return lambda *arguments, **options: CliRunner().invoke(
        main, list(map(str, arguments)), catch_exceptions=False, **options
    )
