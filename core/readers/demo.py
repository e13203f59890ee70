"""The invented matches that ship with Matchdesk."""

from pathlib import Path

from resources import ROOT


def demo_paths() -> list[Path]:
    """The first is the one to show a new user."""
    return [ROOT / "demo" / "harbour_cup.json", ROOT / "demo" / "coast_league.json"]
