"""Pieces and undo in the store, and how a released database's one report becomes the first piece."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from core.copy.claims import Claim
from core.copy.pieces import Piece
from core.store.records import Steps, WorkStep
from core.store.store import Store
from core.store.undo import MOST_STEPS

from .sample import MATCH, SITE, WORK


def old_sentence(name, text, sources=(), origin="edited", facts=""):
    return {"id": name, "text": text, "origin": origin, "sources": sources, "paragraph": 0, "facts": facts}


GOAL = old_sentence("event:a:goal:1", "Quill rose highest.", ["a"], facts="goal home Ada Quill 45+2 False False (1, 0)")
CARD = old_sentence("chance:b", "A pinned sentence.", ["b"], "rewritten")
OWN = old_sentence("own:2", "Then it rained.")
EDITS = {"headline": "My headline", "kept": [OWN, CARD, GOAL], "moves": [["own:2", "event:a:goal:1"]]}


def migrated(path, edits, *statements):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE works SET work = json_set(work, '$.edits', json(?))", [json.dumps(edits)])
        for statement in statements:
            connection.execute(statement)
    with Store(path) as store:
        (piece,) = store.load(MATCH.id).work.pieces
        return piece.copy, [entry.id for entry in store.search("rained")]


def test_edits_survive_without_a_stored_article(path):
    copy, found = migrated(path, EDITS, "DELETE FROM articles")
    assert [p.text for p in copy.passages] == ["My headline", "", GOAL["text"], OWN["text"], CARD["text"]]
    assert (copy.body[0].kind, copy.body[0].sources) == ("goal", ("a",))
    assert copy.body[0].claims == (Claim(MATCH.id, "goal", "Ada Quill", "a", (1, 0)),)
    assert found == [MATCH.id]


def test_edits_made_after_the_article_was_stored_are_laid_over_it(path):
    lead = old_sentence("lead", "Rovers edged it.", ["a"], facts="score (1, 0) None None True")
    copy, _ = migrated(path, {"kept": [lead, GOAL], "dropped": ["own:1", "chance:b"]})
    assert [p.text for p in copy.passages] == ["Header settles it", "", "Rovers edged it.", GOAL["text"]]
    assert copy.body[0].claims == (Claim(MATCH.id, "result", score=(1, 0), finished=True),)
    assert (copy.offered[-1].kind, copy.offered[-1].sources) == ("chance", ("b",))


def test_a_report_that_was_never_edited_goes_on_following_the_match(path):
    assert migrated(path, {"headline": None, "kept": []})[0] is None


def test_each_piece_has_its_own_wordpress_draft(store):
    assert store.wordpress_post(MATCH.id, SITE, "flash") is None
    store.set_wordpress_post(MATCH.id, SITE, 18, "flash")
    assert [store.wordpress_post(MATCH.id, SITE, name) for name in (Piece().id, "flash")] == [17, 18]


def test_the_nearest_steps_are_kept_in_order(store):
    store.load(MATCH.id)
    steps = tuple(WorkStep(str(n), "typing", replace(WORK, dismissed=(str(n),))) for n in range(MOST_STEPS + 3))
    store.save_work(MATCH.id, WORK, Steps(steps))
    assert store.load(MATCH.id).steps == Steps(steps[3:])
    store.save_work(MATCH.id, WORK, Steps(steps[3:5], steps[:2]))
    assert store.load(MATCH.id).steps == Steps(steps[3:5], steps[:2])


@pytest.mark.parametrize("stored_order", ["bca", "bac", "acb"])
def test_each_move_is_made_once_whenever_the_article_was_stored(path, stored_order):
    sentences = json.dumps([old_sentence(name, name, origin="composed") for name in stored_order])
    stored = f"UPDATE articles SET article = json_set(article, '$.sentences', json('{sentences}'))"
    copy, _ = migrated(path, {"moves": [["a", "b"], ["b", "c"]]}, stored)
    assert [passage.id for passage in copy.body] == list("acb") and not copy.unfilled


def test_sites_with_long_folder_names_keep_their_own_drafts(path):
    older, younger = (f"{SITE}/aldwickroversunder{age}s" for age in (21, 18))
    migrated(path, {}, f"UPDATE wordpress_posts SET site = '{older}'")
    with Store(path) as store:
        store.set_wordpress_post(MATCH.id, younger, 18)
        assert [store.wordpress_post(MATCH.id, site) for site in (older, younger)] == [17, 18]
