"""Training and choosing models when a stored match or the disk gives trouble."""

import errno
import os
from dataclasses import replace

import pytest

from app.commands.training import _stored_lessons
from core.clock import Minute
from core.errors import MatchdeskError
from core.match import Comment, Match
from core.store.records import Work
from core.store.store import Store
from core.tracking.corrections import add
from core.tracking.state import Event
from ml.catalogue import CARD, WEIGHTS, adapter_folder
from ml.training import library
from tests.fake_models import FakeModels


def test_house_style_skips_and_names_a_match_in_another_language(monkeypatch, capsys):
    monkeypatch.setattr("app.newsroom.LocalModels", FakeModels)
    booked = Comment("a", Minute(9), "Quill is booked for a trip.")
    spanish = replace(
        booked, text="Tarjeta amarilla para Quill por una entrada muy dura cuando el balón ya había salido."
    )
    with Store() as store:
        for home, comment in (("Aldwick Rovers", booked), ("Sporting Verano", spanish)):
            store.add_match(Match(home, home, "Eastmere", (comment,)))
            store.save_work(home, Work((add(Event("", "yellow_card", "home", "Quill", "a", Minute(9))),)))
    assert len(_stored_lessons("tracker")) == 1
    assert "Skipped Sporting Verano v Eastmere: this commentary is in Spanish" in capsys.readouterr().err


def test_a_full_disk_leaves_the_default_model_and_the_order_as_they_were(monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    first, second, unfinished = (library.new_folder("selector") for _ in range(3))
    for folder in (first, second):
        (folder / WEIGHTS).touch()
        (folder / CARD).write_text('{"stage": "selector"}')
    library.make_default(first.name)
    library.Order("selector").save(unfinished)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(MatchdeskError, match="No space"):
        library.make_default(second.name)
    with pytest.raises(MatchdeskError, match="No space"):
        library.Order("selector", parts_done=1).save(unfinished)
    assert (adapter_folder("selector"), library.read_order(unfinished).parts_done) == (first, 0)
