name: Check the wiki

# `pull_request` gives a fork's run no secret and no right to write.
on:
  pull_request:
  push:
    branches: [{{branch}}]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    env:
      BASE: ${{ github.base_ref && format('origin/{0}', github.base_ref) || github.event.before }}
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false
{{install}}
      - name: Summarise the change
        if: github.event_name == 'pull_request'
        working-directory: {{folder}}
        run: kgtool diff --merge-base --format markdown -- "$BASE" >> "$GITHUB_STEP_SUMMARY"
      - name: Check
        working-directory: {{folder}}
        # Only new findings fail. A first or forced push has no base, so all of them count.
        run: |
          if git cat-file -e "$BASE^{commit}" 2> /dev/null; then
            kgtool check --format github --since "$BASE"
          else
            echo "There is no earlier commit to compare with, so every finding counts."
            kgtool check --format github
          fi
