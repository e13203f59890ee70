import asyncio
import gc
import threading

from PySide6.QtCore import QObject, Qt

from app.window.main import run_on_qt


def in_a_cycle(freed_on):
    thing = QObject()
    thing.itself = thing
    thing.destroyed.connect(lambda: freed_on.append(threading.current_thread()), Qt.ConnectionType.DirectConnection)
    return thing


def allocate():
    return [[] for _ in range(50_000)]


async def test_a_busy_worker_frees_no_qt_object():
    in_a_cycle(freed_on := [])
    await asyncio.to_thread(allocate)
    async with asyncio.timeout(10):
        while not freed_on:
            await asyncio.sleep(0.05)
    assert freed_on == [threading.main_thread()]


def test_nor_does_one_after_the_event_loop_has_closed():
    freed_on, held = [], []

    async def work():
        held.append(in_a_cycle(freed_on))

    run_on_qt(work())
    held.clear()
    (worker := threading.Thread(target=gc.collect)).start()
    worker.join()
    assert gc.isenabled() and worker not in freed_on
