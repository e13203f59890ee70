"""Keys and passwords. They live in the environment or the system keyring, and nowhere else."""

import os
from dataclasses import dataclass

import keyring
from keyring.errors import KeyringError, NoKeyringError

from core.concealing import conceal
from core.errors import MatchdeskError

_SERVICE = "matchdesk"


@dataclass(frozen=True)
class Secret:
    """Names a secret without holding it."""

    label: str
    variable: str  # in the environment; it wins over the keyring. Empty if there is none
    account: str  # in the keyring


GUARDIAN_KEY = Secret("Guardian key", "MATCHDESK_GUARDIAN_KEY", "guardian")


def wordpress_password(site: str, user: str) -> Secret:
    """One for each site and user, so that a saved password is never sent to another site."""
    return Secret("WordPress password", "MATCHDESK_WORDPRESS_PASSWORD", f"wordpress:{user}@{site}")


def feed_address(match_id: str) -> Secret:
    return Secret("feed's address", "", f"feed:{match_id}")


def get_secret(secret: Secret) -> str | None:
    """None if it is not set, as on a computer without a keyring. This may wait for the user to unlock one."""
    try:
        value = os.environ.get(secret.variable) or keyring.get_password(_SERVICE, secret.account)
    except NoKeyringError:
        return None
    except KeyringError as error:
        raise _refusal(secret, error) from None
    conceal(value)
    return value


def set_secret(secret: Secret, value: str) -> None:
    """An empty value forgets the secret."""
    conceal(value)
    try:
        if value:
            keyring.set_password(_SERVICE, secret.account, value)
        elif keyring.get_password(_SERVICE, secret.account) is not None:
            keyring.delete_password(_SERVICE, secret.account)
    except KeyringError as error:
        if value or not isinstance(error, NoKeyringError):
            raise _refusal(secret, error) from None


def _refusal(secret: Secret, error: KeyringError) -> MatchdeskError:
    """The keyring's own message is left out, in case it quotes the secret."""
    if isinstance(error, NoKeyringError):
        cause = f"This computer has no system keyring to keep the {secret.label} in. Install one"
    else:
        cause = f"The system keyring refused access to the {secret.label}. Unlock it"
    otherwise = secret.variable and f", or set the environment variable {secret.variable} before starting Matchdesk"
    return MatchdeskError(f"{cause}{otherwise}.")
