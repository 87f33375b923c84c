"""The peers, each installed from PyPI into an environment of its own and run as a script."""

import json
import subprocess
import venv
from pathlib import Path
from typing import Any

_HERE = Path(__file__).parent
_ENVIRONMENTS = _HERE.parents[1] / ".venv-peers"
_REQUIREMENTS = {"red_bank": "Red-DiscordBot==3.5.24", "d20_dice": "d20==1.1.2"}


def run(peer: str, *arguments: object) -> Any:
    """What the peer's script printed, as JSON."""
    home = _ENVIRONMENTS / peer
    python, stamp = home / "bin" / "python", home / _REQUIREMENTS[peer]
    if not stamp.exists():
        venv.create(home, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "-qq", _REQUIREMENTS[peer]], check=True)
        stamp.touch()
    command = [str(each) for each in (python, _HERE / f"{peer}.py", *arguments)]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
