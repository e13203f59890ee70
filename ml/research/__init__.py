"""The papers' baselines, evaluation, experiments and corpora. Nothing that a match day needs imports it."""
