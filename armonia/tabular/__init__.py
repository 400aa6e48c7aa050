"""ZIPs, CSVs and workbooks, as people save them, as rows of text and numbers. Imports and foods both read them."""
