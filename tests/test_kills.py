import os
import time
from importlib import import_module

import pytest

from app.bench.kill_jobs import JOBS, verdict
from app.bench.kills import kill_rounds
from core.errors import MatchdeskError
from core.files import write_file
from ml.converting import SCRATCH, convert_once


def test_a_kill_during_each_kind_of_work_loses_nothing():
    assert kill_rounds(len(JOBS), seed=7) == {"rounds": 6, "losses": 0}


@pytest.mark.parametrize("job", [job for job in JOBS if job != "downloading"])  # which needs a process of its own
def test_the_checks_notice_a_step_that_was_reported_but_not_kept(job, tmp_path):
    with pytest.raises(ZeroDivisionError):
        getattr(import_module(JOBS[job]), job)(tmp_path, lambda: 1 / 0)
    assert verdict(job, tmp_path, 0) == "whole"
    assert verdict(job, tmp_path, 2) != "whole"


@pytest.mark.parametrize("finished", [False, True])
def test_what_a_killed_conversion_left_is_removed(tmp_path, finished):
    def convert(scratch):
        assert not finished and not any(scratch.iterdir())
        (scratch / "int8").mkdir()
        return scratch / "int8"

    (tmp_path / SCRATCH / "merged").mkdir(parents=True)
    if finished:
        (tmp_path / "model").mkdir()
    convert_once(tmp_path / "model", convert)
    assert [path.name for path in tmp_path.iterdir() if path.is_dir()] == ["model"]


def test_a_conversion_on_a_full_disk_says_so_and_leaves_nothing(tmp_path):
    def convert(scratch):
        (scratch / "half").touch()
        raise OSError(28, "No space left on device")

    with pytest.raises(MatchdeskError, match="No space left"):
        convert_once(tmp_path / "model", convert)
    assert not [path for path in tmp_path.iterdir() if path.is_dir()]


def test_what_a_killed_export_left_is_removed_and_nothing_else(tmp_path):
    old, busy, own = (tmp_path / f".matchdesk-{name}.partial" for name in ("a" * 32, "b" * 32, "notes"))
    for path, age in ((old, 3600), (busy, 0), (own, 3600)):
        path.touch()
        os.utime(path, (time.time() - age,) * 2)
    write_file(tmp_path / "report.txt", b"Report")
    assert (old.exists(), busy.exists(), own.exists()) == (False, True, True)
