"""Behind `./run` and `run.cmd`. Makes .venv on first use, with the PyTorch that suits this computer.

Alone it opens the window on a demo match, `test` runs the tests, and other arguments go to `matchdesk`.
"""

from __future__ import annotations  # an older Python must get as far as being told so

import os
import platform
import shutil
import signal
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).absolute().parent
VENV = PROJECT / ".venv"
PROGRAMS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
TORCH_INDEX = "https://download.pytorch.org/whl"
CUDA_BUILDS = (("cu130", 580, 7.5), ("cu126", 528, 5.0))  # with the oldest driver and compute capability each runs on
ON_PYPI = {"linux": "cu130", "win32": "cpu"}  # macOS has one build


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def check_platform() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Matchdesk needs Python 3.11 or newer. Set PYTHON to one.")
    if sys.platform == "darwin" and (platform.machine() != "arm64" or int(platform.mac_ver()[0].split(".")[0]) < 14):
        sys.exit("On a Mac, PyTorch needs Apple silicon, macOS 14 or newer, and a Python built for arm64.")


def torch_build() -> str:
    if chosen := os.environ.get("MATCHDESK_TORCH"):
        return chosen
    query = ["nvidia-smi", "--query-gpu=driver_version,compute_cap", "--format=csv,noheader"]
    try:
        driver, capability = subprocess.check_output(query, text=True, timeout=30).splitlines()[0].split(",")
        has_driver, has_capability = int(driver.split(".")[0]), float(capability)
    except (OSError, subprocess.SubprocessError, IndexError, ValueError):
        return "cpu"
    return next(
        (build for build, needs, least in CUDA_BUILDS if has_driver >= needs and has_capability >= least), "cpu"
    )


def pip_install(*arguments: str, quietly: bool = False) -> bool:
    command = [str(PROGRAMS / "python"), "-m", "pip", "install", *arguments]
    return subprocess.call(command, stdout=sys.stderr, stderr=subprocess.DEVNULL if quietly else None) == 0


def install_torch() -> None:
    """Where PyPI's build is the wrong one: gigabytes of CUDA on Linux, and none of it on Windows."""
    if sys.platform not in ON_PYPI or (build := torch_build()) == ON_PYPI[sys.platform]:
        return
    pins = (PROJECT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    wanted = ["--no-deps", next(f"{pin}+{build}" for pin in pins if pin.startswith("torch=="))]
    # The user's own mirror or folder of wheels comes first.
    if not (pip_install(*wanted, quietly=True) or pip_install(*wanted, "--index-url", f"{TORCH_INDEX}/{build}")):
        say(f"PyTorch's {build} build could not be had, so PyPI's {ON_PYPI[sys.platform]} build is used instead.")


def has_python() -> bool:
    """Not if the Python that the environment was made from has been removed."""
    python = shutil.which("python", path=PROGRAMS)
    return python is not None and subprocess.call([python, "-c", ""], stderr=subprocess.DEVNULL) == 0


def install() -> None:
    stamp, inside = VENV / "installed.toml", Path(sys.prefix).resolve() == VENV.resolve()
    # The installed programs name this folder, so a moved or copied one is installed again.
    wanted = (PROJECT / "pyproject.toml").read_bytes() + b"# " + os.fsencode(PROJECT.resolve())
    usable = inside or has_python()
    if usable and stamp.exists() and stamp.read_bytes() == wanted:
        return
    check_platform()
    say(f"Installing Matchdesk into {VENV}. This takes a few minutes, once.")
    afresh = ["--clear"] * (not usable)
    if not inside and subprocess.call([sys.executable, "-m", "venv", *afresh, str(VENV)], stdout=sys.stderr):
        sys.exit("The environment could not be made. On Debian or Ubuntu: sudo apt install python3-venv")
    install_torch()
    if not pip_install("--constraint", str(PROJECT / "constraints.txt"), "--editable", f"{PROJECT}[dev]"):
        sys.exit("Matchdesk could not be installed. The cause is above; run this again to go on.")
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> None:
    install()
    if arguments[:1] == ["test"]:
        os.chdir(PROJECT)
        command = [str(PROGRAMS / "python"), "-m", "pytest", *arguments[1:]]
    else:
        command = [str(PROGRAMS / "matchdesk"), *(arguments or ["open", "--demo"])]
    if sys.platform != "win32":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C reaches the program too, which may have work to save
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])
