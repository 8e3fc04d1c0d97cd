"""Reports for a colleague: a web page or a workbook, made of results' own sections."""
