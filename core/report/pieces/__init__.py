"""Articles that cover more than one match."""

from core.report.pieces.round_up import leading_match, with_its_match, write_round_up

__all__ = ["leading_match", "with_its_match", "write_round_up"]
