"""Which code made a model."""

import subprocess

from resources import ROOT


def source_commit() -> str | None:
    """None outside a checkout, as in an installed wheel."""
    if not (ROOT.parent / ".git").exists():
        return None
    try:
        return subprocess.check_output(["git", "-C", ROOT.parent, "rev-parse", "HEAD"], text=True).strip()
    except (OSError, subprocess.CalledProcessError):
        return None
