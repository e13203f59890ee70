"""Figures for trackers and summarizers."""
