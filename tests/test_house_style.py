import pytest

from core.errors import MatchdeskError
from core.match import Match
from core.report.article import Article, ArticleSettings, Sentence
from core.report.house import in_house_style
from core.report.spelling import respelt
from core.report.style import HouseStyle
from core.report.style_file import read_style, style_toml

STYLE = HouseStyle(
    "–", "home_first", 10, "american", "singular", {"Sporting Verano": "Verano"}, ("brace", "at the death")
)
BRITISH = "The centre-back manoeuvred, levelled and was penalised in defence of a favourite's skilful equaliser."
AMERICAN = "The center-back maneuvered, leveled and was penalized in defense of a favorite's skillful equalizer."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_style_is_read_however_it_was_saved(tmp_path, encoding):
    text = style_toml(STYLE).replace("\n", "\r\n").replace("american", "American")
    (tmp_path / "style.toml").write_bytes(text.encode(encoding))
    assert read_style(tmp_path / "style.toml") == STYLE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('scoredash = "-"', "Did you mean score_dash"),
        ("score_dash = “-”", "straight quotes"),
        ('score_dash = ""', "score_dash must be"),
        ('spelling = "canadian"', '"british" or "american"'),
        ("words_up_to = -1", "words_up_to must be"),
        ('banned_words = "brace"', "a list"),
        ('[club_names]\nspelling = "american"', "Move it above"),
        ("#" * 100_001, "over the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_style_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "style.toml").write_text(text, encoding="utf-8")
    with pytest.raises(MatchdeskError, match=f"style.toml.*{cause}"):
        read_style(tmp_path / "style.toml")


def test_spelling_goes_both_ways_and_leaves_shared_words():
    assert respelt(BRITISH, "american") == AMERICAN and respelt(AMERICAN, "british") == BRITISH
    shared = "Four hours later a surprise call filled the tense, controlled tour, and they seized the prize."
    assert respelt(shared, "american") == respelt(shared, "british") == shared


def test_names_quotes_and_notes_keep_their_spelling_and_banned_words_are_marked():
    texts = [
        "Grey equalised at Harbour Park, “an honour”.",
        "Rumours of a brace embraced them.",
        "My favourite.",
        "Colour!",
    ]
    sentences = [Sentence(text, text, "composed", kind="quote" if text == "Colour!" else "goal") for text in texts]
    settings = ArticleSettings(notes=("My favourite.",), style=STYLE)
    article = Article("Levelled At The Death", tuple(sentences))
    styled = in_house_style(article, settings, [Match("m", "Grey Town", "Oakfield", ())])
    respelled = ["Grey equalized at Harbour Park, “an honour”.", "Rumors of a brace embraced them."]
    assert [sentence.text for sentence in styled.sentences] == [*respelled, *texts[2:]]
    assert [len(sentence.doubts) for sentence in styled.sentences] == [0, 1, 0, 0]
    assert "at the death" in styled.doubts[0]
