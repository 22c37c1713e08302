"""Fits the rating scale to Expert's weights, from matches played in many styles."""
