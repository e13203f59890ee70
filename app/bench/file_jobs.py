"""Jobs to be killed that write files. `kill_jobs` says what a job and its check are."""

from collections.abc import Callable
from itertools import count
from pathlib import Path

from app.bench.hub import FILES
from core.exports.formats import export, render
from core.match import Match
from core.report.article import Article, Sentence
from core.tracking.state import State
from ml.converting import SCRATCH, convert_once
from ml.downloading import base_folder, local_base, progress_bar


def _report(step: int) -> tuple[Article, State, Match]:
    article = Article(f"Report {step}", (Sentence("own:1", f"Report {step} goes on. " * 100, "edited"),))
    return article, State("Aldwick", "Verano"), Match("match", "Aldwick", "Verano", ())


def exporting(folder: Path, done: Callable[[], None]) -> None:
    for step in count():
        export(folder / "report.html", *_report(step))
        done()


def check_exporting(folder: Path, last: int) -> bool:
    return (folder / "report.html").read_bytes() in [render(*_report(step), ".html") for step in (last, last + 1)]


def _convert(scratch: Path) -> Path:
    """Small files stand in for the converter's."""
    (scratch / "int8").mkdir()
    for name, content in FILES.items():
        (scratch / "int8" / name).write_bytes(content)
    return scratch / "int8"


def converting(folder: Path, done: Callable[[], None]) -> None:
    for step in count():
        convert_once(folder / f"model-{step}", _convert)
        done()


def check_converting(folder: Path, last: int) -> bool:
    finished, cut_short = folder / f"model-{last}", convert_once(folder / f"model-{last + 1}", _convert)
    return _is_whole(finished) and _is_whole(cut_short) and not (folder / SCRATCH).exists()


def _download(name: str) -> Path:
    """In silence: the stand-in's models are not ones that the user waits for."""
    return base_folder(name, progress_bar(lambda _done, _total: None))


def downloading(folder: Path, done: Callable[[], None]) -> None:
    for step in count():
        _download(f"{folder.name}/model-{step}")
        done()


def check_downloading(folder: Path, last: int) -> bool:
    finished, cut_short = local_base(f"{folder.name}/model-{last}"), _download(f"{folder.name}/model-{last + 1}")
    return finished is not None and _is_whole(finished) and _is_whole(cut_short)


def _is_whole(model: Path) -> bool:
    return {path.name: path.read_bytes() for path in model.iterdir()} == FILES
