import json

import pytest

from core.readers.files import read_text

LINE = {"minute": "3", "text": "Quill shoots wide of the post."}
MATCH = {"home": "Aldwick", "away": "Verano", "commentary": [LINE], "lineups": {"home": {"starters": ["Ada Quill"]}}}


def read(data):
    return read_text(json.dumps(data), "match.json")[0].match


@pytest.mark.parametrize(
    "more",
    [
        {"league": {"id": 39, "name": "Coast League"}, "stadium": {"name": "Mill Lane"}},
        {"leagues": [{"id": 39}], "called_off": False},
        {"commentary": [LINE | {"period": {"number": 1}, "stoppage": False}]},
        {"lineups": {"home": {"starters": ["Ada Quill"], "subs": [{"on": "Marsh"}]}}},
    ],
)
def test_another_programs_fields_change_nothing(more):
    assert read(MATCH | more) == read(MATCH)
