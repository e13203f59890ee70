"""Qt aborts without a useful word when a Linux system library or a display is missing, so look before it starts."""

import ctypes
import os
import shutil
import sys

from core.errors import MatchdeskError

_ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_ON_X11 = {
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
}


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def check_qt_can_start() -> None:
    if sys.platform != "linux":
        return
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    needed = _ALWAYS | (_ON_X11 if platform == "xcb" else {})
    if missing := [library for library in needed if not _loads(library)]:
        advice = "On Debian or Ubuntu: sudo apt install " + " ".join(needed[library] for library in missing)
        if shutil.which("dnf"):  # it finds a package by a library in it
            advice = "Run: sudo dnf install " + " ".join(f"'{library}()(64bit)'" for library in missing)
        raise MatchdeskError(f"The window needs these system libraries: {', '.join(missing)}. {advice}")
    if platform == "xcb" and not os.environ.get("DISPLAY"):
        raise MatchdeskError("There is no display to open the window on. See `matchdesk --help` for the command line.")
