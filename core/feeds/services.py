"""Where the services are. The environment can put another server in the place of each."""

import os

ESPN_API = "https://site.api.espn.com/apis/site/v2/sports/soccer"
GUARDIAN_API = "https://content.guardianapis.com"


def espn_base() -> str:
    return (os.environ.get("MATCHDESK_ESPN_URL") or ESPN_API).rstrip("/")


def guardian_base() -> str:
    return (os.environ.get("MATCHDESK_GUARDIAN_URL") or GUARDIAN_API).rstrip("/")
