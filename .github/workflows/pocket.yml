# Builds the pocket edition, and publishes it to this repository's GitHub Pages. docs/pocket.md has the steps.
name: Publish the pocket edition

on: workflow_dispatch

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Build
        run: |
          python -m pip install .
          scorekeeper pocket "$RUNNER_TEMP/pocket"
      - uses: actions/upload-pages-artifact@v3
        with:
          path: ${{ runner.temp }}/pocket
      - id: deployment
        uses: actions/deploy-pages@v4
