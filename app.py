"""`python app.py` takes the same commands as `scorekeeper`, and serves when given none."""

import sys

from scorekeeper.cli import main
from scorekeeper.web import create_app

__all__ = ["create_app"]

if __name__ == "__main__":
    sys.exit(main())
