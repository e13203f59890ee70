"""`desktop-entry`."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from app.commands.common import say
from core.errors import MatchdeskError
from core.files import write_file
from resources import ROOT

_ENTRY = """[Desktop Entry]
Type=Application
Name=Matchdesk
Comment=Follow football commentary, track the match and write the report
Exec={program} open %F
Icon=matchdesk
Terminal=false
Categories=Office;
Keywords=football;commentary;report;
StartupWMClass=Matchdesk
"""


def desktop_entry(remove: Annotated[bool, typer.Option("--remove", help="Take it out again.")] = False) -> None:
    """Add Matchdesk to your applications menu, on Linux."""
    if sys.platform in ("win32", "darwin"):
        raise MatchdeskError("Desktop entries are for Linux. Here, make a shortcut to the `matchdesk` program.")
    entry = _ENTRY.format(program=_quoted(str(Path(sys.argv[0]).absolute())))
    files = {
        user_data_path() / "icons/hicolor/scalable/apps/matchdesk.svg": (ROOT / "icons/matchdesk.svg").read_bytes(),
        user_data_path() / "applications/matchdesk.desktop": entry.encode(errors="surrogateescape"),
    }
    for path, content in files.items():
        try:
            if remove:
                path.unlink(missing_ok=True)
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                write_file(path, content)
        except OSError as error:
            raise MatchdeskError(f"Cannot change {path}: {error.strerror}.") from error
        say(f"{'Removed' if remove else 'Saved'} {path}", err=True)


def _quoted(argument: str) -> str:
    """An entry's command is unescaped twice: as a value, then as a command line."""
    in_command = re.sub(r'(["`$\\])', r"\\\1", argument).replace("%", "%%")
    return '"' + in_command.replace("\\", "\\\\").replace("\n", "\\n") + '"'
