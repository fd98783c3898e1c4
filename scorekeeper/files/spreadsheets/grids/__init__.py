"""Files as rows of text, and the numbers and dates in their cells."""
