"""What the rewriter is shown."""

from typing import Literal

from core.names.linking import Linker
from core.names.masking import Masker

Task = Literal["moment", "meaning"]


def rewriter_input(task: Task, text: str, linker: Linker) -> tuple[str, Masker]:
    masker = Masker(linker, "drop_framed")
    masked = masker.mask(text).text.strip()
    return (f"Meaning: {masked}" if task == "meaning" else masked), masker
