"""A real MCP client, over stdio."""

import os
import subprocess
import sys

import pytest


@pytest.fixture
def configure(shop_file, home):
    def write(line=""):
        (home / "config").mkdir()
        text = f'[connections.shop]\nurl = "sqlite:///{shop_file}"\n{line}\n'
        (home / "config/config.toml").write_text(text)

    return write


def agent():
    from mcp import Client, StdioServerParameters

    arguments = ["-m", "hoisql", "mcp", "--db", "shop"]
    return Client(
        StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
    )


async def test_an_agent_grounds_checks_and_fixes_but_gets_no_rows(configure):
    configure()
    async with agent() as client:

        async def call(tool, **arguments):
            return (await client.call_tool(tool, arguments)).structured_content

        assert (await call("find_values", text="da nang"))["values"][0]["value"] == "Đà Nẵng"
        assert "CREATE TABLE khach_hang" in (await call("ground", question="khách hàng"))["schema"]
        broken = "SELECT hoten FROM khach_hang"
        assert (await call("check", sql=broken))["problems"][0]["start"] == 7
        assert (await call("fix", sql=broken, guess=True))["sql"] == "SELECT ho_ten FROM khach_hang"
        withheld = await call("run", sql="SELECT ho_ten FROM khach_hang")
        assert withheld["row_count"] == 500
        assert "rows" not in withheld
        for sql in "DELETE FROM danh_gia", "SELECT json_extract('{}', mat_khau) FROM nhan_vien":
            failed = await client.call_tool("run", {"sql": sql})
            assert failed.is_error
            assert "not-a-real-password" not in str(failed)


async def test_rows_where_the_user_allows_them(configure):
    configure("allow_agent_rows = true")
    async with agent() as client:
        result = await client.call_tool("run", {"sql": "SELECT id FROM khach_hang", "max_rows": 2})
    assert result.structured_content["rows"] == [[1], [2]]
    assert result.structured_content["truncated"]


def test_a_connection_that_forbids_remote_models_serves_no_agent(configure):
    configure("allow_remote_models = false")
    command = [sys.executable, "-m", "hoisql", "mcp"]
    done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert done.returncode == 2
    assert "forbids remote models" in done.stderr
