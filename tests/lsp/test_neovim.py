"""The set-up in docs/editors.md, word for word, in a real headless Neovim."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from support.needs import missing

HERE = Path(__file__).parent
QUESTION = "-- ? có bao nhiêu khách hàng ở Đà Nẵng 😀"
ANSWER = "SELECT COUNT(*) FROM khach_hang WHERE tinh = 'Đà Nẵng'"
REFINED = f"{ANSWER} AND gioi_tinh = 'Nữ'"


def test_fix_generate_hover_and_refine(workspace, endpoint):
    neovim = shutil.which("nvim") or missing("Neovim")
    page = (HERE.parents[1] / "docs" / "editors.md").read_text(encoding="utf-8")
    (workspace / "init.lua").write_text(re.search(r"```lua\n(.*?)```", page, re.DOTALL)[1])
    script = workspace / "questions.sql"
    script.write_text(f"{QUESTION}\n\nSELECT 'Huế 😀', ho_tenn FROM khach_hang;\n")
    endpoint.replies = [ANSWER, REFINED]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "XDG_STATE_HOME": str(workspace)}

    command = [neovim, "--headless", "--clean", "-u", "init.lua", "-l", HERE / "neovim.lua"]
    subprocess.run(command, env=env, check=True, timeout=300)

    assert script.read_text() == (
        f"{QUESTION}\n{REFINED};\n\nSELECT 'Huế 😀', ho_ten FROM khach_hang;\n"
    )
    assert "khach_hang.tinh" in (workspace / "hover.md").read_text()
