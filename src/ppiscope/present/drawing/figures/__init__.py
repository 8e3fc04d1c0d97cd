"""Figures for a paper. `page` loads matplotlib; `content` needs none."""
