"""Styled lines that the app and the commands share. They read results, and compute none."""
