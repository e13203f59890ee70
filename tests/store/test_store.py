import math
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from core.errors import MatchdeskError
from core.match import Comment, Match
from core.store.records import Work
from core.store.store import Store
from tests.store.sample import Filed

from .sample import ARTICLE, LEAD, MATCH, MODELS, OUTPUTS, RATING, SITE, STORED, WORK, assert_whole, fill


def test_everything_comes_back_after_a_restart(tmp_path, monkeypatch):
    path = tmp_path / "new 100% folder?" / "désk#.db"
    monkeypatch.setenv("MATCHDESK_DB", str(path))
    with Store() as store:
        fill(store)
    with Store(path) as store:
        assert_whole(store)


def test_a_database_of_the_first_release_opens_whole(store):
    assert_whole(store)


def test_a_new_match_has_no_work(store):
    stored = store.add_match(replace(MATCH, id="other"))
    assert (stored.work, stored.article, stored.official_events, stored.following) == (Work(), None, None, False)
    assert store.find("unknown") is None


def test_opening_a_file_again_keeps_typed_comments_and_work(store):
    typed = replace(MATCH, comments=(*MATCH.comments, Comment("d", None, "Full time.")))
    store.save_match(typed)
    assert store.add_match(MATCH) == replace(STORED, match=typed)


def test_a_revised_feed_changes_only_the_commentary(store):
    first, second, _ = MATCH.comments
    revised = replace(MATCH, comments=(replace(second, text="Marsh heads in!"), first))
    store.save_match(revised)
    assert store.load(MATCH.id) == replace(STORED, match=revised)
    assert store.search("booked") == []


def test_an_infinite_perplexity_loads_again(store):
    article = replace(ARTICLE, sentences=(replace(LEAD, ranking={"perplexity": math.inf}),))
    store.save_article(MATCH.id, article)
    assert store.load(MATCH.id).article == article


def test_broken_unicode_is_refused_whole(store):
    with pytest.raises(MatchdeskError, match="not valid Unicode"):
        store.save_match(replace(MATCH, home="Other", comments=(Comment("a", None, "\ud83d"),)))
    assert_whole(store)


def test_versions_are_never_replaced(store):
    saved = store.save_version(MATCH.id, "Half-time", Work(), ARTICLE)
    newest, oldest = store.versions(MATCH.id)
    assert (newest, oldest.work) == (saved, WORK)
    assert datetime.now(UTC) - newest.saved_at < timedelta(minutes=5)
    store.delete_version(saved.id)
    assert store.versions(MATCH.id) == [oldest]


def test_deleting_a_match_takes_all_of_it_and_nothing_else(tmp_path):
    with Store(tmp_path / "new.db") as store:
        fill(store)
        other = store.add_match(replace(MATCH, id="other"))
        store.delete_match(MATCH.id)
        with pytest.raises(MatchdeskError, match="may have been deleted"):
            store.save_work(MATCH.id, WORK)
        assert (store.versions(MATCH.id), store.wordpress_post(MATCH.id, SITE)) == ([], None)
        assert store.add_match(MATCH).work == Work()
        assert store.load("other") == other


def test_a_file_brings_its_report(store):
    assert store.add_match(replace(MATCH, id="other"), None, "A report.").report == "A report."


def test_a_rater_has_one_rating_of_an_article_and_it_outlives_the_match(store):
    again, other = replace(RATING, marks=(3, 3, 3, 3)), replace(RATING, rater="another")
    store.save_rating(again)
    store.save_rating(other)
    store.delete_match(MATCH.id)
    assert store.ratings() == [again, other]


def test_search_is_blind_to_case_and_accents_and_takes_symbols_as_text(store):
    store.save_match(Match("other", "Northgate", "Eastmere", (Comment("a", None, "Next week: Aldwick."),)))

    def found(query):
        return [entry.id for entry in store.search(query)]

    for query in ("VERANO", "soles", "ines roca", "2026-03", "varga", "sondergard", "黄牌", "%", "O’Dell"):
        assert found(query) == [MATCH.id], query
    for query in ("_", "a%k", '"', "' OR 1=1 --", "verano northgate", " ".join(map(str, range(2000)))):
        assert found(query) == [], query
    assert found("") == ["other", MATCH.id]
    assert found("aldwick") == [MATCH.id, "other"]


def test_keys_and_passwords_in_an_address_are_not_stored(store, path):
    store.set_feed(MATCH.id, "https://ed:hunter2@feed.example/blog?api-key=hunter2&show-blocks=body", following=False)
    assert store.load(MATCH.id).feed_address == "https://[hidden]@feed.example/blog?show-blocks=body"
    assert not any(b"hunter2" in file.read_bytes() for file in path.parent.iterdir())


def test_settings_keep_false_values_and_none_restores_the_default(store):
    store.set_setting("facts_box", False)
    store.set_setting("open_matches", None)
    assert (store.setting("facts_box", True), store.setting("open_matches", [])) == (False, [])


def test_model_output_is_found_by_stage_version_and_input(store):
    outputs = {Filed("selector", f"sentence {n}"): n / 7 if n else None for n in range(1200)}
    store.cache_outputs(outputs, MODELS)
    store.cache_outputs({}, MODELS)
    asked = [*outputs, *OUTPUTS, Filed("rewriter", "sentence 1")]
    assert store.cached_outputs(asked, MODELS) == outputs | OUTPUTS
    assert store.cached_outputs(asked, MODELS | {"selector": "2"}) == OUTPUTS


@pytest.mark.parametrize("first_id", [0, 1])
def test_a_grown_file_is_recognised_among_many_that_number_their_comments_alike(store, first_id):
    def numbered(name, count, start=0):
        comments = tuple(Comment(str(start + n), None, f"{name} have shot {n}.") for n in range(count))
        return Match(f"{name}-{count}", name, "Eastmere", comments)

    store.add_match(numbered("Northgate", 5))
    for number in range(21):
        store.add_match(numbered(f"Team {number}", 10))
    assert store.recognise(numbered("Northgate", 10, first_id)) == numbered("Northgate", 5)
