name: Check the wiki

# `pull_request` gives a fork's run no secret and no right to write. Annotations and the job
# summary need neither.
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: ./
        with:
          new-only: false
          strict: true
