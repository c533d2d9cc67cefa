"""A party as rows and columns, in both directions. docs/spreadsheets.md gives the form."""
