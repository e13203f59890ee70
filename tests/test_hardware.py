"""GPUs and Windows, played by mocks."""

import asyncio
import multiprocessing
import os
import subprocess
import sys
import threading
import time
from multiprocessing import Pipe
from types import SimpleNamespace

import pytest

import launch
from app.bridge import model_server
from app.bridge.model_process import Lane, ProcessDied
from ml.training.progress import STOP_WITH_STDIN


def test_a_card_that_is_available_but_cannot_compute_gives_way_to_the_cpu(monkeypatch):
    import torch

    from ml import devices

    def too_old(*_shape, device):
        raise RuntimeError("CUDA error: no kernel image is available for execution on the device")

    monkeypatch.delenv("MATCHDESK_DEVICE", raising=False)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: False)
    monkeypatch.setattr(torch, "ones", too_old)
    monkeypatch.setattr(devices, "cuda_problem", devices.cuda_problem.__wrapped__)
    assert devices.best_device().type == "cpu" and "no kernel image" in devices.cuda_problem()


@pytest.mark.parametrize(("free", "device"), [(1e9, "cpu"), (6e9, "cuda")])
def test_a_card_with_too_little_free_memory_gives_way_to_the_cpu(monkeypatch, free, device):
    import torch

    from ml import devices

    monkeypatch.delenv("MATCHDESK_DEVICE", raising=False)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "mem_get_info", lambda: (free, 8e9))
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: False)
    monkeypatch.setattr(torch, "ones", lambda *shape, device: torch.zeros(shape))
    monkeypatch.setattr(devices, "cuda_problem", devices.cuda_problem.__wrapped__)
    assert devices.best_device().type == device


def test_a_moved_checkout_or_a_lost_python_is_installed_again(monkeypatch, tmp_path):
    def install(project, works=True):
        done = []
        monkeypatch.setattr(launch, "PROJECT", project)
        monkeypatch.setattr(launch, "VENV", project / ".venv")
        monkeypatch.setattr(launch, "has_python", lambda: works)
        monkeypatch.setattr(launch.subprocess, "call", lambda command, **_: done.extend(command) or 0)
        launch.install()
        return done

    monkeypatch.setattr(launch, "install_torch", lambda: None)
    (tmp_path / "here" / ".venv").mkdir(parents=True)
    (tmp_path / "here" / "pyproject.toml").write_text("[project]")
    assert "--editable" in install(tmp_path / "here") and not install(tmp_path / "here")
    moved = (tmp_path / "here").rename(tmp_path / "there")
    assert {"--editable", "--clear"} & set(install(moved)) == {"--editable"}
    assert "--clear" in install(moved, works=False)


def test_a_process_that_ends_is_noticed_although_its_pipe_stays_open():
    ended, far_end = multiprocessing.Pipe()
    far_end.close()
    lane = Lane(print, ended.fileno)
    with pytest.raises(ProcessDied):
        asyncio.run(lane.reply())
    lane.worker.close()


@pytest.mark.parametrize(("device", "at_once"), [("mps", 1), ("cpu", 2)])
def test_only_an_apple_gpu_makes_the_two_lanes_take_turns(monkeypatch, device, at_once):
    monkeypatch.setenv("MATCHDESK_DEVICE", device)
    running, crowd, turn = [], [], model_server._turns()

    def run(*_job):
        running.append(1)
        time.sleep(0.2)
        crowd.append(len(running))
        running.pop()
        raise SystemExit  # which ends the lane

    def lane(pipe):
        with pytest.raises(SystemExit):
            model_server._answer(pipe, SimpleNamespace(run=run, base_models=[]), threading.Lock(), turn)

    pipes = [Pipe(), Pipe()]
    lanes = [threading.Thread(target=lane, args=(theirs,)) for _, theirs in pipes]
    for (ours, _), thread in zip(pipes, lanes, strict=True):
        ours.send(("tracker", []))
        thread.start()
    for thread in lanes:
        thread.join()
    assert max(crowd) == at_once


def test_no_thread_waits_on_stdin_itself_while_training():
    program = """
import os, sys, time
from app.commands.training import _listen_for_cancel
_listen_for_cancel()
try:
    print(os.read(0, 1), flush=True)
    for _ in range(2000): time.sleep(0.01)
except KeyboardInterrupt:
    sys.exit(7)
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], env=os.environ | {STOP_WITH_STDIN: "1"}, **pipes) as child:
        assert child.stdout.readline().strip() == b"b''"
    assert child.returncode == 7


@pytest.mark.parametrize(
    ("system", "card", "build"),
    [
        ("linux", None, "cpu"),
        ("linux", "581.15, 8.9", None),
        ("linux", "581.15, 6.1", "cu126"),
        ("linux", "470.2, 3.5", "cpu"),
        ("win32", None, None),
        ("win32", "581.15, 8.9\n581.15, 8.9", "cu130"),
        ("win32", "552.44, 8.6", "cu126"),
        ("darwin", None, None),
    ],
)
def test_the_launcher_asks_for_another_torch_only_where_pypis_is_wrong(monkeypatch, system, card, build):
    def nvidia_smi(*_arguments, **_options):
        if not card:
            raise FileNotFoundError
        return card

    asked = []
    monkeypatch.delenv("MATCHDESK_TORCH", raising=False)
    monkeypatch.setattr(launch, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(subprocess, "check_output", nvidia_smi)
    monkeypatch.setattr(launch, "pip_install", lambda *given, **_: asked.append(given) or "--index-url" in given)
    launch.install_torch()
    assert [given[1].partition("+")[2] for given in asked] == ([build] * 2 if build else [])
    assert not build or asked[1][-1].endswith(f"/{build}")


@pytest.mark.parametrize(("machine", "release"), [("x86_64", "15.1"), ("arm64", "13.6")])
def test_a_mac_without_a_torch_wheel_is_told_so_at_once(monkeypatch, machine, release):
    monkeypatch.setattr(launch, "sys", SimpleNamespace(platform="darwin", version_info=(3, 12), exit=sys.exit))
    monkeypatch.setattr(launch, "platform", SimpleNamespace(machine=lambda: machine, mac_ver=lambda: (release,)))
    with pytest.raises(SystemExit, match="macOS 14"):
        launch.check_platform()
