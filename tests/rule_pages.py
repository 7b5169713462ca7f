"""Writes the manual's rule pages from the rules' docstrings: `python -m tests.rule_pages`."""

from pathlib import Path

from kgtool.check.rule import all_rules

FOLDER = Path(__file__).parents[1] / "docs" / "manual" / "rules"

INDEX = """\
# Rules

`kgtool rule NAME` prints any of these pages. [Checking](../checking.md) says how to silence a
finding, and [Settings](../settings.md) how to change a rule's severity.

| Rule | Default | Finds |
|---|---|---|
"""


def rule_pages():
    rules = all_rules().values()
    rows = [
        f"| [{rule.name}]({rule.name}.md) | {rule.severity} | {rule.summary} |\n" for rule in rules
    ]
    return {"index.md": INDEX + "".join(rows)} | {
        f"{rule.name}.md": rule.manual_page for rule in rules
    }


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for stale in FOLDER.iterdir():
        stale.unlink()
    for name, text in rule_pages().items():
        (FOLDER / name).write_text(text, encoding="utf-8")
