"""The first step of reading a table: from any file to a frame of cells under headings."""
