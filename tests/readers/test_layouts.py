"""One invented match in the layouts that people paste. Each must give the same comments, in either order."""

from datetime import datetime, timedelta

import pytest

from core.readers.files import read_text
from tests.readers.samples import AWAY, HOME, lines_of

TITLE = f"{HOME} v {AWAY}"
PLAY = [
    ("1", "We are under way."),
    ("12", "Quill shoots wide from 20 yards."),
    ("23", "GOAL! Roca curls it in, and it is 0-1."),
    ("45+2", "Half-time: Aldwick Rovers 0-1 Sporting Verano"),
    ("67", "GOAL! Quill heads in at the far post."),
    ("81", "Marsh is booked: a late one."),
    ("90+3", "Full-time: Aldwick Rovers 1-1 Sporting Verano"),
]


def written(form, step=1, play=PLAY):
    posts = []
    for place, (number, (minute, text)) in enumerate(list(enumerate(play))[::step], 1):
        played = sum(map(int, minute.split("+")))
        at = datetime(2026, 3, 14, 19, 45) + timedelta(minutes=played + 17 * (number > 3))
        age = 112 - played - 17 * (number > 3)
        who = ("Pat Lowe", "Pat Lowe", "+44 7700 900123")[number % 3]
        posts.append(
            form.format(
                m=minute, t=text, n=place, at=at, h=f"{at.hour - 12}:{at:%M}", who=who, likes=(number * 37) % 90 + 1,
                age=f"{age}m" if age < 60 else "1h", ago=f"{age} minutes ago" if age < 60 else "an hour ago",
            )
        )  # fmt: skip
    return "\n".join(posts)


CHATS = [
    "{at:%d/%m/%Y, %H:%M} - {who}: {m}' {t}",
    "3/14/26, {h}\u202fPM - {who}: {m}' {t}",
    "{at:%d.%m.%y, %H:%M} - Pat: {m} min: {t}",
    "\u200e[{at:%d/%m/%Y, %H:%M:%S}] {who}: {m}’ {t}",
    "[3/14/26, {h}:07 PM] ~\u202fPat ⚽: {m}' {t}",
    "[{at:%H:%M, %d/%m/%Y}] {who}: {m}' {t}",
    "[{at:%d/%m, %H:%M}] {who}: {m} {t}",
    "{at:%Y-%m-%d, }{h} p.m. - {who}: *{m}'* {t}",
    "[{at:%H:%M}] <pat> {m}' {t}",
    "{at:%H:%M} Pat Lowe: {m}' {t}",
    "{at:%H:%M}\tPat\t{m}' {t}",
    "Pat Lowe: {m}' {t}",
    "Pat Lowe ({at:%H:%M}): {m}' {t}",
    "Pat Lowe, [{at:%d.%m.%Y %H:%M}]\n{m}' {t}\n",
    "Pat Lowe — Today at {h} PM\n{m}' {t}",
    "Pat Lowe  {h} PM\n{m}' {t}",
    "[{at:%d/%m/%Y %H:%M}] pat_lowe\n{m}' {t}\n",
    "{at:%d/%m/%Y, %H:%M} - {who}: {m}' {t}\n{at:%d/%m/%Y, %H:%M} - {who}: <Media omitted>",
    "{at:%d/%m/%Y, %H:%M} - {who}: Minute {m}: {t}",
    "Pat Lowe\n{h} PM\n{m}' {t}\n:soccer:\n{likes}\n",
    "[{at:%H:%M}] Lowe, Pat\n{m} mins - {t}",
    "{at:%H:%M:%S} From Pat Lowe to Everyone:\n\t{m}' {t}",
]
TIMELINES = [
    "Aldwick FC\n{likes} m ·\n{m}' {t}\nLike\nShare",
    "Aldwick FC\n@AldwickFC\n·\n{age}\n{m}' {t}\n3\n{likes}\n1.2K",
    "Aldwick FC @AldwickFC · {age}\n{m}' {t}\n{likes}\n",
    "Aldwick FC\n@AldwickFC\n·\nMar 14\n{m}' {t}\nImage\n{likes}",
    "Aldwick FC\n\u202a@aldwick.example.social\u202c · {age}\n{m}' {t}\n{likes} likes",
    "Aldwick FC\n{age}  ·\n{m}' {t}\nAll reactions:\n{likes}\n2 comments\nLike\nComment\nShare",
    "Aldwick FC\n{ago}\n{m}' {t}\nLike · Reply",
    "Aldwick FC @AldwickFC\n{m}' {t}\n{h} PM · Mar 14, 2026\n",
    "Aldwick FC (@AldwickFC) · {age}\n{m}' {t}",
    "Jo reposted\nAldwick FC\n@AldwickFC\n·\n{age}\nReplying to @Jo\n{m}' {t}\n0:23\n{likes}",
    "@AldwickFC: {m}' {t}",
    "@AldwickFC\n{m}' {t}\n",
    "aldwickfc\n{age}\n{m}' {t}\n{likes} replies · 4 likes",
]
PAGES = [
    "{m}'\nPost update\n{t}",
    "{m}'\nLive entry\n{t}\nSend to a friend",
    "Post\npublished at {m} mins\n{m} mins\n{t}\nShare",
    "Posted at {m} mins\n{t}\n",
    "Posted at {m}' {t}",
    "{ago}\n{at:%H.%M} GMT\n{m} min: {t}\n\nShare\nUpdated at {at:%H.%M} GMT",
    "{at:%H:%M}\n{m}' {t}",
    "{m}'\n{at:%H:%M}\n{t}",
    "{at:%H:%M}\n{m}'\n{t}\n",
    "{m}m\n{t}",
    "{m}\n'\n{t}",
    "{ago} - {m}' {t}",
    "Pat Lowe\n{m}' {t}\n{at:%H:%M}",
    "{m}\n{t}\nShare",
]
MARKDOWN = [
    "**{m}'** {t}\n",
    "**{m}'** [](#icon-ball) **{t}**\n",
    "* **{m}'** - {t}",
    "__{m}'__: {t}",
    "`{m}'` {t}",
    "> {m}' {t}",
    "### {m}'\n{t}\n\n---",
    "{n}. **{m}′** *{t}*",
    "**{m}'**{t}",
    "{m}' [{t}](https://example.org/clip)",
]
LISTS = [
    "a) {m}' {t}",
    "iv. {m}' {t}",
    "{m} => {t}",
    "{m}' → {t}",
    "[b]{m}'[/b] {t}",
    "{n}\n00:0{n}:01,000 --> 00:0{n}:05,000\n{m}' {t}\n",
    "{n}. {m}' {t}",
    "{n}) {m} min: {t}",
    "({n}) {m}' - {t}",
    "#{n} {m}' {t}",
    "{n}/ {m}' {t}",
    "{n} {m}' {t}",
    "{n}\t{m}'\t{t}",
    "{n}.\t{m}' {t}",
    "1. {m}' {t}",
    "{n}. {at:%H:%M} {m}' {t}",
    "{n}. {m}: {t}",
    "◦ {m}' {t}",
    "– {m}' {t}",
    "- [{at:%H:%M}] {m}' {t}",
    "+ {m} - {t}",
    "• Minute {m}: {t}",
]
CLOCKS = [
    "{at:%H:%M} {m}' {t}",
    "{h} {m}' {t}",
    "{h}pm - {m}' {t}",
    "{at:%H:%M:%S} | {m}' | {t}",
    "{at:%H:%M} | {m} | {t}",
    "{at:%H:%M} ({m}') {t}",
    "{at:%H.%M} {m} min: {t}",
    "{at:%Y-%m-%dT%H:%M:%S}Z {m}' {t}",
    "{m}' ({at:%H:%M}) {t}",
    "{m}' {at:%H:%M} {t}",
    "Minute {m}: {t}",
    "Min {m} - {t}",
    "MIN. {m} {t}",
    "'{m} {t}",
    "{m}'' {t}",
    '{m}" {t}',
    "{m}m {t}",
    "{m}m: {t}",
    "Update {m}' {t}",
    "LIVE | {m}' | {t}",
    "{t} ({m}')",
    "{t} [{m}]",
    "{t} - {m} min",
    "{t} {m}'",
    "{t}\n{m}'\n",
    "{t}\n{m} min",
    "{t}\n\n{m}'\n",
    "{t}\n({m}')\n",
]


@pytest.mark.parametrize("form", CHATS + TIMELINES + PAGES + MARKDOWN + LISTS + CLOCKS)
def test_every_layout_gives_the_same_comments(form):
    for title in ("", f"{TITLE}\n", f"{TITLE}\n\n"):
        for step in (1, -1):
            (record,) = read_text(title + written(form, step), "pasted")
            assert (lines_of(record), record.match.home, record.match.away) == (PLAY, HOME, AWAY)


@pytest.mark.parametrize(
    "form",
    [
        "{h} {t}",
        "{at:%H:%M} {t}",
        "{at:%H.%M} {t}",
        "{at:%H:%M:%S} {t}",
        "{h}\n{t}",
        "{at:%d/%m/%Y, %H:%M} - {who}: {t}",
    ]
    + ["Aldwick FC\n@AldwickFC\n·\n{age}\n{t}\n{likes}", "{ago}\n{t}", "Pat Lowe — Today at {h} PM\n{t}"],
)
@pytest.mark.parametrize("step", [1, -1])
def test_times_of_day_and_ages_give_the_order_but_no_minutes(form, step):
    play = [("12", PLAY[1][1]), ("23", PLAY[2][1]), ("67", PLAY[4][1]), ("81", PLAY[5][1])]
    (record,) = read_text(written(form, step, play), "pasted", HOME, AWAY)
    assert lines_of(record) == [(None, text) for _, text in play]
    assert any("No match minutes" in note for note in record.notes)


def test_list_numbers_alone_are_no_minutes():
    (record,) = read_text(written("{n}. {t}"), "pasted")
    assert lines_of(record) == [(None, text) for _, text in PLAY]
    assert any("list numbers" in note for note in record.notes)


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("5' A.\n23' B.\n40' C.\nHalf-time\n5' D.\n22' E.\n47' F.", ["5", "23", "40", None, "50", "67", "90+2"]),
        ("23' A.\n46' B.\nSecond half\n22' C.", ["23", "45+1", None, "67"]),
        ("23' A.\n40' B.\n5' C.\n22' D.", ["23", "40", "50", "67"]),
        ("23' A.\nHT 0-1\n22' B.\nFT 1-1", ["23", None, "67", None]),
        ("12' A.\nHalf-time\n30' B.\nFull-time", ["12", None, "75", None]),
        ("1H 23' A.\n2H 30' B.\n2H 45+2' C.", ["23", "75", "90+2"]),
        ("First half\n12' A.\n20' B.\nSecond half\n25' C.\n40' D.", [None, "12", "20", None, "70", "85"]),
        ("10:15 A.\n40:00 B.\n45:00 Half-time.\n02:30 C.\n30:00 D.", ["11", "40", "45", "48", "75"]),
    ],
)
@pytest.mark.parametrize("step", [1, -1])
def test_minutes_that_start_again_at_half_time(text, minutes, step):
    (record,) = read_text("\n".join(text.splitlines()[::step]), "notes", HOME, AWAY)
    assert [minute for minute, _ in lines_of(record)] == minutes
    assert any("45 was added" in note for note in record.notes)


@pytest.mark.parametrize(
    "lines",
    [
        [("10", "Wide."), ("20", "Over."), ("40", "Saved."), ("12", "Typed late."), ("41", "Corner.")],
        [("12", "Corner to Aldwick."), ("12", "Corner to Aldwick."), ("14", "Wide.")],
        [("1", "Off we go."), ("2", "Wide."), ("3", "Over."), ("4", "Saved.")],
        [("5", "Aldwick: Quill shoots."), ("9", "Aldwick: Marsh shoots."), ("20", "Aldwick: wide again.")],
        [("5", "10 minutes of this would do."), ("9", "2-1 feels likely."), ("20", "3 corners in a row.")],
        [("5", "14 March is the replay."), ("9", "3pm on Saturday too.")],
        [("40", "Wide."), (None, "Half-time"), ("46", "Off again."), ("50", "Over.")],
        [("5", "That was **very** close."), ("9", "What a f***ing miss, says a fan.")],
        [(None, "Kick-off is at 7.45pm"), (None, "Quill scored in the 89th minute last week."), ("3", "Wide.")],
    ],
)
@pytest.mark.parametrize("form", ["{}' {}", "{}: {}"])
def test_plain_lines_are_left_as_they_are(lines, form):
    text = "\n".join(form.format(minute, text) if minute else text for minute, text in lines)
    (record,) = read_text(text, "notes", HOME, AWAY)
    assert (lines_of(record), record.notes) == (lines, ())


@pytest.mark.parametrize(
    "play", [PLAY + PLAY, PLAY[:5] + PLAY[2:], [PLAY[4], *PLAY], PLAY[:3] + PLAY[2:], (PLAY + PLAY[4:])[::-1]]
)
def test_what_is_pasted_twice_or_pinned_is_read_once(play):
    (record,) = read_text("\n".join(f"{minute}' {text}" for minute, text in play), "pasted")
    assert lines_of(record) == PLAY
    assert any("read once" in note for note in record.notes)


def test_labels_and_emoji_that_say_what_happened_stay():
    text = "🟨 19' Marsh\nGOAL 23' Roca curls it in.\nSub 60' Dunn for Marsh.\nGoal! 67' Quill heads in."
    assert lines_of(read_text(text, "posts", HOME, AWAY)[0]) == [
        ("19", "🟨 Marsh"),
        ("23", "GOAL Roca curls it in."),
        ("60", "Sub Dunn for Marsh."),
        ("67", "Goal! Quill heads in."),
    ]


def test_a_page_s_labels_go_with_the_comment_under_them():
    text = "74'\ngoal\nGoal!\nGoal! Roca heads in.\n50'\nBooking\nMarsh sees yellow.\n12'\nPost update\nWide."
    assert lines_of(read_text(text, "page", HOME, AWAY)[0]) == [
        ("12", "Wide."),
        ("50", "Booking\nMarsh sees yellow."),
        ("74", "Goal! Roca heads in."),
    ]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("GOAL!\n23'\nRoca scores.\n\nCard\n45'\nMarsh.", [("23", "GOAL!\nRoca scores."), ("45", "Card\nMarsh.")]),
        (
            "Hello.\nGOAL!\nRoca scores.\n23'\nWide.\n67'\nFull-time.",
            [(None, "Hello."), ("23", "GOAL!\nRoca scores."), ("67", "Wide."), (None, "Full-time.")],
        ),
        (
            "@AFC · 2m\nGOAL!\n\n81' Quill scores.\n4\n@AFC · 40m\nGOAL! 55' Marsh scores.\n@AFC · 1h\n9' Wide.",
            [("9", "Wide."), ("55", "GOAL! 55' Marsh scores."), ("81", "GOAL!\nQuill scores.")],
        ),
        (
            "Key events\n2h ago\nGOAL! Aldwick 1-0 Verano (Quill 67)\n"
            "2h ago\n21.09 GMT\nGOAL! Aldwick 1-0 Verano (Quill 67)\nA header.\n3h ago\n20.30 GMT\n45 min: Wide.",
            [("45", "Wide."), ("67", "GOAL! Aldwick 1-0 Verano (Quill 67)\nA header.")],
        ),
        (
            "Aldwick XI\n1. Hale\n2. Kett\n3. Okon\n4. Bray\n5. Fenn\n23' Wide.",
            [(None, "Aldwick XI:\n1. Hale\n2. Kett\n3. Okon\n4. Bray\n5. Fenn"), ("23", "Wide.")],
        ),
        (
            "Aldwick v Verano\nAldwick: 9' Wide.\nVerano: 20' Over.\nAldwick: 30' Saved.",
            [("9", "Aldwick: Wide."), ("20", "Verano: Over."), ("30", "Aldwick: Saved.")],
        ),
        ("00:22:10 Wide.\n01:07:00 Over.", [("23", "Wide."), ("67", "Over.")]),
    ],
)
def test_posts_of_several_lines_and_other_mixtures(text, lines):
    assert lines_of(read_text(text, "pasted", HOME, AWAY)[0]) == lines


def test_a_chat_keeps_long_messages_whole_and_says_what_it_left_out():
    (record,) = read_text(
        "14/03/2026, 19:30 - Pat Lowe added Jo\n"
        f"14/03/2026, 19:40 - Pat Lowe: {TITLE}\n"
        "14/03/2026, 20:08 - Pat Lowe: 23' GOAL!\nRoca curls it in.\n\nLovely. <This message was edited>\n"
        "14/03/2026, 20:09 - Jo: This message was deleted\n"
        "14/03/2026, 20:20 - Jo: Raining now\n",
        "chat",
    )
    assert lines_of(record) == [("23", "GOAL!\nRoca curls it in.\nLovely."), (None, "Raining now")]
    assert "Pat Lowe added Jo" in " ".join(record.notes)


@pytest.mark.parametrize(
    "title",
    ["{} vs {} LIVE", "{} v {} Live Updates", "LIVE: {} v {}", "# Match Thread: {} vs {}", "⚽ {} v {} ⚽"]
    + ["Saturday\n{} v {} as it happened", "Matchday! {} v {}, Harbour Cup, KO 3pm #UTA"],
)
def test_titles(title):
    match = read_text(title.format(HOME, AWAY) + "\n3' Wide.\n9' Over.", "blog")[0].match
    assert (match.home, match.away) == (HOME, AWAY)
