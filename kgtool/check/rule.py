"""What a rule is, and the list of them all."""

import importlib
import inspect
import pkgutil
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from kgtool.check import rules
from kgtool.graph.wiki import Wiki
from kgtool.model.finding import Finding, Severity

Finder = Callable[[Wiki], Iterable[Finding]]


class Rule(NamedTuple):
    name: str
    severity: Severity  # Unless the settings say otherwise.
    find: Finder

    @property
    def summary(self) -> str:
        return " ".join(self.explanation.partition("\n\n")[0].split())

    @property
    def explanation(self) -> str:
        return inspect.cleandoc(self.find.__doc__ or "")

    @property
    def manual_page(self) -> str:
        return f"# {self.name}\n\nDefault severity: `{self.severity}`.\n\n{self.explanation}\n"


def rule(name: str, severity: Severity) -> Callable[[Finder], Rule]:
    """Declare the rule of a module in `rules/`. The function bears the module's name."""
    return lambda find: Rule(name, severity, find)


@cache
def all_rules() -> dict[str, Rule]:
    found: list[Rule] = [
        getattr(importlib.import_module(f"{rules.__name__}.{module.name}"), module.name)
        for module in pkgutil.iter_modules(rules.__path__)
    ]
    return {each.name: each for each in sorted(found, key=lambda each: each.name)}
