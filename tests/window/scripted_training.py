"""Stands in for `matchdesk train --json`, without torch. A fresh run waits to be cancelled; a resumed one finishes."""

import json
import math
import os
import sys
from pathlib import Path

arguments = sys.argv[1:]
if any("missing" in argument for argument in arguments):
    sys.exit("A line of progress\n<b>missing</b> has no splits.json.")
if any("crash" in argument for argument in arguments):
    os.kill(os.getpid(), 9)
folder = Path(os.environ["SCRIPTED_MODEL"])
resumed = f"--resume={folder}" in arguments


def tell(event, **details):
    print(json.dumps({"event": event, "model": folder.name, **details}), flush=True)


folder.mkdir(parents=True, exist_ok=True)
(folder / "order.json").write_text(json.dumps({"stage": "rewriter", "changes": {"arguments": arguments}}))
tell("started")
for step in range(41, 101) if resumed else range(1, 41):
    figures = {"loss": 0.4 + math.exp(-step / 15), "seconds": 3 * step, "seconds_left": 300 - 3 * step}
    tell("step", part=1, epoch=1, step=step, steps=100, device="cpu, invented", **figures)
if not resumed:
    sys.stdin.read()
    (folder / "checkpoint.safetensors").touch()
    tell("cancelled", resumable=True)
    sys.exit(130)
(folder / "adapter.safetensors").touch()
(folder / "card.json").write_text(json.dumps({"stage": "rewriter", "design": 2, "base": "invented/base", "runs": []}))
(folder / "order.json").unlink()
tell("finished", in_use=False)
