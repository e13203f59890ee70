"""RoBERTa as the judge of which sentences matter."""
