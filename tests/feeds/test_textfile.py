import asyncio
import os
from contextlib import aclosing

import pytest

from core.feeds import AnotherMatch, follow, open_feed

TEAMS = ("Aldwick Rovers", "Sporting Verano")
FIRST, SECOND = "1' We are under way.\n", "9' Inés Roca is booked.\n"


def watch(path, *contents, stored=(), still=False):
    """The update that follows each state of the file; None deletes it. `still` may list the steps."""

    async def collect():
        seen = []
        find = {match.id: match for match in stored}.get
        async with aclosing(follow(open_feed(str(path), teams=TEAMS), 0.001, find=find)) as stream:
            for step, content in enumerate(contents):
                path.unlink(missing_ok=True)
                if content is not None:
                    path.write_bytes(content if isinstance(content, bytes) else content.encode())
                if still is True or step in (still or ()):
                    os.utime(path, (1e9, 1e9))
                seen.append(await anext(stream))
        return seen

    return asyncio.run(collect())


def texts(source):
    return [comment.text for comment in source.record.match.comments]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_half_written_line_waits(tmp_path, encoding):
    whole = (FIRST + SECOND).encode(encoding)
    mid_character = whole[: len((FIRST + "9' Iné").encode(encoding)) - 1]
    half, done = watch(tmp_path / "live.txt", mid_character, whole)
    assert texts(half) == ["We are under way."]
    assert texts(done) == ["We are under way.", "Inés Roca is booked."]
    assert (done.record.match.id, done.record.match.home) == (half.record.match.id, TEAMS[0])


def test_a_last_line_without_a_break_counts_once_the_file_is_still(tmp_path):
    path = tmp_path / "live.txt"
    path.write_text(FIRST + "90' Full time.")
    os.utime(path, (1e9, 1e9))
    assert texts(asyncio.run(open_feed(str(path), teams=TEAMS).read()))[-1] == "Full time."


def test_a_file_that_is_emptied_removed_and_replaced_loses_nothing(tmp_path):
    corrected = FIRST + SECOND.replace("9' Inés Roca", "10' Inés Rocca")
    new, first, emptied, missing, back = watch(tmp_path / "live.txt", "", FIRST + SECOND, "", None, corrected)
    assert new.health.status == "waiting"
    assert [(update.record, update.health.status) for update in (emptied, missing)] == [(None, "retrying")] * 2
    assert "live.txt: there is no such file" in missing.health.message
    assert [c.id for c in back.record.match.comments] == [c.id for c in first.record.match.comments]
    assert "Rocca" in texts(back)[1]


def test_a_file_that_never_appears_is_a_wrong_address(tmp_path):
    assert watch(tmp_path / "typo.txt", None, None, None)[-1].health.wrong_address


PLAYED = FIRST + SECOND + "50' Quill heads over the bar.\n88' Marsh clears off the line.\n"
WHISTLE = "90' Full-time: Aldwick Rovers 0-0 Sporting Verano\n"
NEXT = ["Aldwick Rovers v Harwell Town\n", FIRST, "4' GOAL! Dunn scores for Harwell Town.\n"]


def test_a_next_match_typed_below_a_finished_one_never_joins_it(tmp_path):
    path, states = tmp_path / "live.txt", [PLAYED + WHISTLE + "".join(NEXT[:count]) for count in range(4)]
    finished, *later = watch(path, *states)
    assert [update.record for update in later] == [None] * 3
    assert "Harwell Town" in later[0].health.message and later[0].health.status == "retrying"
    with pytest.raises(AnotherMatch):
        watch(path, *states, states[-1])
    (afresh,) = watch(path, states[-1], stored=[finished.record.match])
    assert texts(afresh) == ["We are under way.", "GOAL! Dunn scores for Harwell Town."]
    assert afresh.record.match.id != finished.record.match.id


def test_last_lines_that_come_with_the_next_match_are_kept(tmp_path):
    _, last = watch(tmp_path / "live.txt", PLAYED, PLAYED + WHISTLE + "".join(NEXT))
    assert texts(last)[-1].startswith("Full-time") and last.over


def test_a_mistyped_minute_is_held_only_until_the_clock_goes_on(tmp_path):
    slip = PLAYED + "9' GOAL! Quill wins it.\n"
    _, held, released = watch(tmp_path / "live.txt", PLAYED, slip, slip + WHISTLE)
    assert held.record is None and "Quill wins it" in held.health.message
    assert len(texts(released)) == 6 and released.health.status == "live"


def test_lengthened_lines_keep_their_ids(tmp_path):
    longer = "1' Kick off, and Rovers get us going in the rain.\n13' Corner, won by Quill on the left.\n14' Shot.\n"
    before, after = watch(tmp_path / "live.txt", "1' Kick off.\n13' Corner.\n", longer)
    assert [c.id for c in after.record.match.comments[:2]] == [c.id for c in before.record.match.comments]


def test_trial_lines_can_be_replaced(tmp_path):
    _, real = watch(tmp_path / "live.txt", "1' Test line, ignore.\n1' Another test.\n", FIRST + SECOND)
    assert texts(real) == ["We are under way.", "Inés Roca is booked."]


MISTAKEN = FIRST + SECOND + "15' Goal! Quill scores.\n16' Pasted by mistake.\n17' So was this line.\n"


def test_a_file_that_loses_most_of_its_lines_is_believed_once_it_is_still(tmp_path):
    assert watch(tmp_path / "live.txt", MISTAKEN, *[FIRST + SECOND] * 2)[-1].record is None
    for added in ("", "20' Marsh clears off the line.\n"):
        updates = watch(tmp_path / "live.txt", MISTAKEN, *[FIRST + SECOND + added] * 2, still=True)
        _, cut = (update for update in updates if update.record)
        assert (len(texts(cut)), cut.health.status) == (2 + bool(added), "live")


def test_a_file_that_is_cleared_for_the_next_match_takes_nothing_from_the_last(tmp_path):
    states = [PLAYED + WHISTLE, FIRST, FIRST]
    assert [update.record for update in watch(tmp_path / "live.txt", *states, still=True)[1:]] == [None] * 2
    with pytest.raises(AnotherMatch):
        watch(tmp_path / "live.txt", *states, FIRST + NEXT[-1], still=True)


def test_a_new_match_is_not_taken_for_a_cut_because_it_has_the_same_whistles(tmp_path):
    def played(*lines):
        return "".join(f"{line}\n" for line in ("1' Kick off.", *lines, "45' Half-time."))

    first = played(*(f"{n}' Quill has her shot number {n} saved." for n in range(10, 16)))
    with pytest.raises(AnotherMatch):
        watch(tmp_path / "live.txt", first, *[played("27' Goal! Okoro heads in.")] * 2, still=True)


def test_a_match_with_no_clock_outlasts_the_clearing_of_its_file(tmp_path):
    first = "Kick off.\n" + "".join(f"Quill has her shot number {n} saved.\n" for n in range(6))
    assert [one.record for one in watch(tmp_path / "live.txt", first, *["Kick off.\n"] * 2, still=True)[1:]] == [
        None
    ] * 2


LATER = "89' Dunn heads wide.\n"


@pytest.mark.parametrize("still", [False, True])
@pytest.mark.parametrize(
    "caught",
    [PLAYED[: PLAYED.index("88'")], PLAYED[:-12], PLAYED[: PLAYED.index("88'")].replace("Quill", "Lowe")],
)
def test_a_file_caught_in_mid_save_loses_nothing(tmp_path, caught, still):
    first, during, saved = watch(tmp_path / "live.txt", PLAYED, caught, PLAYED + LATER, still=still)
    assert during.record is None
    assert texts(saved) == [*texts(first), "Dunn heads wide."]


def test_a_slow_save_is_not_believed_at_any_point(tmp_path):
    whole = PLAYED + WHISTLE + "".join(NEXT)
    states = [whole[:size] for size in range(0, len(whole), 20)]
    _, *during, saved = watch(tmp_path / "live.txt", whole, *states, whole)
    assert not any(update.record for update in (*during, saved)) and saved.health.status == "live"


def test_a_deleted_last_line_goes_once_the_file_is_stable(tmp_path, monkeypatch):
    states = [PLAYED + LATER, PLAYED, PLAYED, PLAYED]
    updates = watch(tmp_path / "live.txt", *states, still=[3])
    assert [update.record and len(texts(update)) for update in updates] == [5, None, None, 4]
    monkeypatch.setattr("core.feeds.textfile.SETTLE_SECONDS", 0)
    assert len(texts(watch(tmp_path / "live.txt", *states[:3])[-1])) == 4


def test_appended_lines_and_whole_edits_do_not_wait(tmp_path):
    shorter = PLAYED.replace(SECOND, "")
    states = [PLAYED, PLAYED + LATER, shorter + LATER, shorter, shorter + WHISTLE]
    updates = watch(tmp_path / "live.txt", *states)
    assert [update.record and len(texts(update)) for update in updates] == [4, 5, 4, None, 4]


def test_a_last_line_without_a_break_stays_through_later_saves(tmp_path):
    newest_first = "".join(PLAYED.splitlines(keepends=True)[::-1]).strip()
    first, second = watch(tmp_path / "live.txt", newest_first, LATER + newest_first, still=[0])
    assert texts(second) == [*texts(first), "Dunn heads wide."] and len(texts(first)) == 4
