"""Trained adapters, labels, word lists and invented demo matches."""

from pathlib import Path

ROOT = Path(__file__).parent
