"""The program that is killed, and that afterwards checks what was left.

A job takes numbered steps without end, and reports each once Matchdesk would show it as done. Its check is told the
last step reported, and says whether that step is whole and the next is either whole or absent.
"""

import sys
from importlib import import_module
from pathlib import Path

JOBS = {  # with their modules, which load only when needed, to keep a round short
    "following": "app.bench.store_jobs",
    "editing": "app.bench.store_jobs",
    "exporting": "app.bench.file_jobs",
    "converting": "app.bench.file_jobs",
    "downloading": "app.bench.file_jobs",
    "migrating": "app.bench.store_jobs",
}


def verdict(job: str, folder: Path, last: int) -> str:
    check = getattr(import_module(JOBS[job]), f"check_{job}")
    try:
        return "whole" if check(folder, last) else f"{folder.name} lost step {last} or damaged the next"
    except Exception as error:
        return f"{folder.name}, step {last}: {error!a}"


def main(verb: str, folder: str, *rest: str) -> None:
    """`work FOLDER JOB` prints a line a step. `check FOLDER [JOB SUBFOLDER LAST]...` prints a verdict each."""
    if verb == "work":
        getattr(import_module(JOBS[rest[0]]), rest[0])(Path(folder), lambda: print(flush=True))
    else:
        for job, subfolder, last in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            print(verdict(job, Path(folder, subfolder), int(last)), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
