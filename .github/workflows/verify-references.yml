name: Verify the references

# A work can be retracted long after it was cited.
on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: make install
      - run: .venv/bin/kgtool refs verify --max-age 0
      - name: Keep the new lock, for a maintainer to commit
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: refs.lock
          path: refs.lock
          if-no-files-found: ignore
