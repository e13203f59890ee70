"""What stands for a player or a club in a sentence, until its names go in."""

import re

from core.match import Side

PLAYER, CLUB, END = "\ue000", "\ue001", "\ue002"


def player(name: str | None) -> str | None:
    return name and f"{PLAYER}{name}{END}"


def club(side: Side) -> str:
    return f"{CLUB}{side}{END}"


def unmarked(text: str) -> str:
    return re.sub(f"[{PLAYER}{CLUB}{END}]", "", text)
