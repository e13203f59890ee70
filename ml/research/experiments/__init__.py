"""The papers' tables and Matchdesk's ablations, each as one stored run."""
