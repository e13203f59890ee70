"""From a file to its text."""

import gzip
import re
import unicodedata
import zlib
from pathlib import Path

from charset_normalizer import from_bytes

from core.errors import MatchdeskError
from core.limits import MAX_FILE_BYTES, MEGABYTE

_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old or locked Office document",
    b"%PDF": "a PDF",
    b"{\\rtf": "a rich text document",
}
# Terminal colours, padding and invisible marks, as they are or as JSON escapes them; and half an emoji, as pasted.
_DEBRIS = re.compile(r"\x1b\[[\d;]*m|[\0\x1a\u200b\ufeff\ud800-\udfff]|\\(?<!\\\\)u(?:001b\[[\d;]*m|0000)")
_ESCAPED_HARD_SPACE = re.compile(r"\\u00[aA]0(?<!\\\\u00..)")
_ESCAPED_ACCENT = re.compile(r"\\u(03[0-6][0-9a-fA-F])(?<!\\\\u....)")  # apart from its letter, as macOS writes it
_FULL_WIDTH = re.compile("[０-９Ａ-Ｚａ-ｚ]+")  # as an East Asian keyboard types them
_CODE_FENCE = re.compile(r"\s*```\w*\n")


def clean(text: str) -> str:
    """The text without what editors, terminals and web pages leave in it."""
    text = _DEBRIS.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    text = _ESCAPED_ACCENT.sub(lambda found: chr(int(found[1], 16)), text)
    text = _FULL_WIDTH.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return unicodedata.normalize("NFC", _ESCAPED_HARD_SPACE.sub(" ", text.replace("\xa0", " ")))


def unfenced(text: str) -> str:
    """Without the code fence that it was copied with."""
    return text[fence.end() :].rstrip().removesuffix("```") if (fence := _CODE_FENCE.match(text)) else text


def decode(data: bytes) -> str:
    # No threshold: emoji and rows of punctuation look like a wrong encoding to the library.
    readings = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100)
    # Nearly any bytes are Windows-1252, and the library may rank that above Chinese names in UTF-8.
    is_utf_8 = any("utf_8" in one.could_be_from_charset for one in readings)
    best = next((one for one in readings if not is_utf_8 or one.could_be_from_charset != ["cp1252"]), None)
    if best is None:
        raise MatchdeskError("this is binary data, or text that is not in UTF-8, UTF-16 or Windows-1252.")
    return str(best)


def file_text(path: Path) -> str:
    return decode(file_bytes(path))


def file_bytes(path: Path) -> bytes:
    """The content of a file, gzipped or not. Errors give the cause and leave naming the file to the caller."""
    too_large = f"over the limit of {MAX_FILE_BYTES // MEGABYTE} MB for a file"
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise MatchdeskError(f"{too_large}.")
        with path.open("rb") as file:
            data = (gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file).read(MAX_FILE_BYTES + 1)
    except EOFError as error:
        raise MatchdeskError("the gzip file is cut off.") from error
    except (gzip.BadGzipFile, zlib.error) as error:
        raise MatchdeskError("the gzip file is damaged.") from error
    except OSError as error:
        raise MatchdeskError(f"cannot be read ({error.strerror}).") from error
    if len(data) > MAX_FILE_BYTES:
        raise MatchdeskError(f"{too_large} once unpacked.")
    for signature, kind in _OTHER_KINDS.items():
        if data.startswith(signature):
            raise MatchdeskError(f"this is {kind}. Save the commentary as .docx, .xlsx, CSV or plain text.")
    return data
