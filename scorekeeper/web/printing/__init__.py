"""Pages for paper. `print_access` says why none has the group's link in its address."""
