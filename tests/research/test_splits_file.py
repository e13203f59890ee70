import pytest

from core.errors import MatchdeskError
from ml.corpus import split_ids


def test_splits_may_be_named_as_corpora_name_them(tmp_path):
    (tmp_path / "splits.json").write_text('{"mine": {"Train": [1], "val": [2], "TEST": ["3"]}}')
    assert split_ids(tmp_path) == {"mine": {"train": ["1"], "valid": ["2"], "test": ["3"]}}


@pytest.mark.parametrize(
    ("splits", "cause"),
    [
        ('{"train": [1], "holdout": [2]}', "named holdout"),
        ('{"train": [1, 2], "test": ["2"]}', "match 2 in both train and test"),
        ('{"train": [1,]}', "trailing comma at line 1"),
    ],
)
def test_a_split_that_cannot_be_meant_is_refused_with_its_cause(tmp_path, splits, cause):
    (tmp_path / "splits.json").write_text(f'{{"mine": {splits}}}')
    with pytest.raises(MatchdeskError, match=cause):
        split_ids(tmp_path)
