"""The most that Matchdesk takes in. Each limit is well above real use; docs/formats.md lists them."""

from core.errors import MatchdeskError
from core.match import Match

MEGABYTE = 1_000_000

MAX_FILE_BYTES = 160 * MEGABYTE  # before and after gzip; a season in one SOCCER file is about 100 MB
MAX_FEED_REPLY_BYTES = 20 * MEGABYTE
MAX_PLAIN_TEXT_CHARACTERS = 5_000_000  # plain text holds one match
MAX_PLAIN_TEXT_LINES = 100_000
MAX_DOCUMENT_BYTES = 30 * MEGABYTE  # a web page, or an Office document unpacked, without its pictures
MAX_PAGE_TAGS = 300_000
MAX_JSON_DEPTH = 200  # set by pydantic's parser
MAX_JSON_MARKS = 25_000_000  # commas and opening brackets, which bound the memory that parsing takes
MAX_TABLE_LINES = 1_000_000
MAX_TABLE_COLUMNS = 200
MAX_LINE_CHARACTERS = 100_000  # of a table
MAX_MATCHES = 20_000  # in one file
MAX_COMMENTS = 10_000  # in one match
MAX_COMMENT_CHARACTERS = 50_000
MAX_SHEET_PLAYERS = 100  # of one team
MAX_ALIASES = 100  # of both teams
MAX_NAME_CHARACTERS = 100
MAX_STYLE_CHARACTERS = 100_000  # of a house style's file
MAX_DETAIL_CHARACTERS = 300  # a competition or a venue


def check_limit(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise MatchdeskError(f"over the limit of {limit:,} {what}.")


def check_match(match: Match) -> None:
    check_limit(len(match.comments), MAX_COMMENTS, "comments in a match")
    for comment in match.comments:
        check_limit(len(comment.text), MAX_COMMENT_CHARACTERS, "characters in a comment")
    squads = [sheet.starters + sheet.bench for sheet in (match.home_sheet, match.away_sheet) if sheet]
    for squad in squads:
        check_limit(len(squad), MAX_SHEET_PLAYERS, "players on a team sheet")
    check_limit(len(match.aliases), MAX_ALIASES, "aliases")
    for detail in (match.competition, match.venue):
        check_limit(len(detail or ""), MAX_DETAIL_CHARACTERS, "characters in a competition or a venue")
    aliases = [name for _, name in match.aliases]
    for name in (match.home, match.away, *aliases, *(name for squad in squads for name in squad)):
        check_limit(len(name), MAX_NAME_CHARACTERS, "characters in a name")
