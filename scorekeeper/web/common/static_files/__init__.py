"""Serving scripts, styles and catalogues."""
