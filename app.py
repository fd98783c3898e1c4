"""`python app.py` takes the same commands as `scorekeeper`, and serves when given none."""

import sys

from scorekeeper.cli import main

if __name__ == "__main__":
    sys.exit(main())
