import pytest


@pytest.fixture
def hoisql(hoisql_command):
    return hoisql_command
