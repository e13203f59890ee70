"""Kills Matchdesk at random moments of its work, and counts the times that anything was lost."""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from app.bench.hub import StandInHub
from app.bench.kill_jobs import JOBS
from app.log import log
from resources import ROOT

_LONGEST_LIFE = 0.3  # seconds after the first step; long enough for several more


def kill_rounds(rounds: int, seed: int) -> dict[str, int]:
    """The jobs take turns, each in a process and a folder of its own. The user's files and network are not used."""
    chance, names = random.Random(seed), list(JOBS)
    with tempfile.TemporaryDirectory(prefix="matchdesk-kills-") as scratch, StandInHub() as hub:
        environment = hub.environment(Path(scratch, "hub"))
        claims: list[str] = []
        for number in range(rounds):
            name = names[number % len(names)]
            folder = Path(scratch, f"{name}-{number}")
            folder.mkdir()
            claims += [name, folder.name, str(_kill(name, folder, chance.uniform(0, _LONGEST_LIFE), environment))]
        with _child(["check", scratch, *claims], environment) as checker:  # a new process, as after a real crash
            verdicts = checker.communicate()[0].splitlines()
    for loss in (verdict for verdict in verdicts if verdict != "whole"):
        log.warning("After a kill: %s", loss)
    return {"rounds": rounds, "losses": rounds - verdicts.count("whole")}


def _kill(name: str, folder: Path, life: float, environment: dict[str, str]) -> int:
    """The last step that the process reported as done."""
    with _child(["work", str(folder), name], environment) as child:
        assert child.stdout
        try:
            first = child.stdout.readline()
            time.sleep(life)
            if not first or child.poll() is not None:
                raise RuntimeError(f"the process that was {name} stopped before it could be killed")
        finally:
            child.kill()
        return len((first + child.stdout.read()).splitlines()) - 1


def _child(arguments: list[str], environment: dict[str, str]) -> "subprocess.Popen[str]":
    command = [sys.executable, "-m", "app.bench.kill_jobs", *arguments]
    return subprocess.Popen(command, cwd=ROOT.parent, env=environment, stdout=subprocess.PIPE, text=True)
