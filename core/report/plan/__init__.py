"""What an article tells, and in what order. A plan is data: it holds facts, and no words of its own."""

from core.report.plan.ranking import worth_rewriting

__all__ = ["worth_rewriting"]
