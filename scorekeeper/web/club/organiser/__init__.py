"""The pages of a club night that need the group's link."""
