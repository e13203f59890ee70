"""The hub's client reads its settings once, so these run in a process that knows only the stand-in."""

import subprocess
import sys

from app.bench.hub import StandInHub

FETCH = """
import sys
from core.errors import MatchdeskError
from ml.catalogue import base_folder
for name in sys.stdin:
    try:
        print(*sorted(path.name for path in base_folder(name.strip()).iterdir()), flush=True)
    except MatchdeskError as error:
        print(error, flush=True)
"""


def test_a_model_needs_the_network_once_and_says_so_when_there_is_none(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        StandInHub() as hub,
        subprocess.Popen([sys.executable, "-c", FETCH], env=hub.environment(tmp_path), **pipes) as program,
    ):

        def fetch(reachable):
            hub.reachable, hub.connections = reachable, 0
            print("invented/tiny", file=program.stdin, flush=True)
            return program.stdout.readline().strip()

        refusal = fetch(reachable=False)
        assert "Could not download the model invented/tiny" in refusal and "MATCHDESK_MODELS" in refusal
        assert fetch(reachable=True).split() == sorted(hub.files)
        assert (fetch(reachable=False).split(), hub.connections) == (sorted(hub.files), 0)
