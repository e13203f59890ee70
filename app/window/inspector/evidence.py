"""What several views show: the two readers' probabilities, and a rewriter's sentences with their checks."""

from collections.abc import Sequence

from app.window.inspector.table import Column, Table, TableRow
from app.window.inspector.view import Excerpt
from core.inspection.gold import Belief
from core.report.material import Check, Rewrite

CHECKS: dict[Check, str] = {
    "form": "Form",
    "names": "Names",
    "numbers": "Numbers",
    "details": "Details",
    "read_back": "Read back",
    "support": "Support",
}


def belief_table() -> Table:
    return Table(
        "Probabilities",
        *(Column("About"), Column("Claim", 14), Column("Together", 8, ".3f")),
        *(Column("Tracker", 7, ".3f"), Column("Reader", 7, ".3f")),
    )


def belief_lines(beliefs: Sequence[Belief]) -> list[TableRow]:
    """Marked where the two readers disagree."""
    return [
        TableRow(
            number,
            (about, claim.replace("_", " "), chance, tracker, reader),
            "warning" if tracker is not None and reader is not None and (tracker > 0.5) != (reader > 0.5) else "",
        )
        for number, (about, claim, chance, tracker, reader) in enumerate(beliefs)
    ]


def verdict(rewrites: Sequence[Rewrite]) -> str:
    """That one passed, or else the checks that refused them."""
    refusals = [CHECKS[rewrite.refusal.check] for rewrite in rewrites if rewrite.refusal]
    if len(refusals) < len(rewrites):
        return "Passed"
    return f"Failed: {', '.join(dict.fromkeys(refusals)).lower()}" if refusals else ""


def rewrite_passages(rewrites: Sequence[Rewrite]) -> list[Excerpt]:
    passages: list[Excerpt] = []
    for rewrite in rewrites:
        passages += [(f"\n{'Quick' if rewrite.rewriter == 'rewriter' else 'Large'}: ", "muted"), (rewrite.text, "")]
        if refusal := rewrite.refusal:
            passages.append((f"  ⚠ Failed {CHECKS[refusal.check].lower()}: it {refusal.reason}.", "warning"))
        else:
            perplexity = f", perplexity {rewrite.perplexity:.0f}" if rewrite.perplexity else ""
            passages.append((f"  Passed: support {rewrite.support:.2f}{perplexity}.", "muted"))
    return passages
