"""Where the services are. The environment can put another server in the place of each."""

import os

ESPN_API = "https://site.api.espn.com/apis/site/v2/sports/soccer"
GUARDIAN_API = "https://content.guardianapis.com"
GUARDIAN_TERMS = (
    "You need the Guardian's permission to follow its live blogs. Its open terms bar adapting its content, machine "
    "learning on it and keeping it for more than 24 hours, and Matchdesk does all three."
)


def espn_base() -> str:
    return (os.environ.get("MATCHDESK_ESPN_URL") or ESPN_API).rstrip("/")


def guardian_base() -> str:
    return (os.environ.get("MATCHDESK_GUARDIAN_URL") or GUARDIAN_API).rstrip("/")
