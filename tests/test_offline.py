"""The hub's client reads its settings once, so these run in a process that knows only the stand-in."""

import subprocess
import sys

from app.bench.hub import FILES, StandInHub

FETCH = """
import sys
from core.errors import MatchdeskError
from ml.downloading import base_folder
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
        hub.files["merges.txt"] = b""  # listed but not sent, so the download stops with the weights already here
        assert "Could not download" in fetch(reachable=True)
        hub.files = FILES
        left_by_a_kill = next(tmp_path.rglob("models--*/blobs/*")).with_suffix(".1234abcd.incomplete")
        left_by_a_kill.touch()
        assert fetch(reachable=True).split() == sorted(hub.files)
        assert not left_by_a_kill.exists()
        assert (fetch(reachable=False).split(), hub.connections) == (sorted(hub.files), 0)
