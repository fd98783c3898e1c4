"""Files to and from `gin` values. No database."""
