"""Live commentary: open an address or a file, follow it, and keep comment ids steady while the source revises it."""

from core.feeds.addresses import is_guardian, is_web_address, open_feed
from core.feeds.feed import Feed
from core.feeds.following import AnotherMatch, Health, Update, follow
from core.feeds.quota import Quota
from core.feeds.scoreboard import LEAGUES, ListedMatch, fixtures
from core.feeds.services import GUARDIAN_TERMS

__all__ = [
    "GUARDIAN_TERMS",
    "LEAGUES",
    "AnotherMatch",
    "Feed",
    "ListedMatch",
    "Health",
    "Quota",
    "Update",
    "fixtures",
    "follow",
    "is_guardian",
    "is_web_address",
    "open_feed",
]
