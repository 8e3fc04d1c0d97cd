"""Layout, terminal canvases and figures: plain arrays and labels in, pictures out."""
