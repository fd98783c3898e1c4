"""The one rule for taking in a copy, an export or a download. static/pocket/copies/ is its port."""
