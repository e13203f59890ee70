from core.readers.demo import demo_paths
from tests.window.matches import accept_preview


async def test_the_shipped_models_take_a_match_to_a_report(real_window):
    async with real_window(demo_paths()[:1]) as user:
        await accept_preview(user)
        assert (user.snapshot.state.score, user.snapshot.state.phase) == ((3, 2), "full_time")
        assert "3-2" in user.text
        assert any(sentence.origin == "rewritten" for sentence in user.snapshot.article.sentences)
