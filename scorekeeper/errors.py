"""The root of every error whose message is written for the user."""


class ScorekeeperError(Exception):
    pass
