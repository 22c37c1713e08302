"""Builds a JupyterLite site with the course and a teacher's notebooks. Start at build.py."""
