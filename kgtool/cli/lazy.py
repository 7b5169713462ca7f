"""A command group that imports only the command that is run."""

import importlib
import pkgutil
from typing import Any

import click

from kgtool.read.spelling import closest, did_you_mean


class LazyGroup(click.Group):
    """Its commands are the modules of `package`, each exposing `command`.

    A module named for a Python keyword takes a trailing underscore, as in `import_.py`.
    """

    def __init__(self, *args: Any, package: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._package = package

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(self._modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = self._modules().get(cmd_name)
        if module is None:
            return None
        command: click.Command = importlib.import_module(f"{self._package}.{module}").command
        command.name = cmd_name
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in self._modules() and not ctx.resilient_parsing and args[0][:1] != "-":
            ctx.fail(
                f"No such command `{args[0]}`. {did_you_mean(closest(args[0], self._modules()))}"
            )
        return super().resolve_command(ctx, args)

    def _modules(self) -> dict[str, str]:
        folders = importlib.import_module(self._package).__path__
        return {found.name.rstrip("_"): found.name for found in pkgutil.iter_modules(folders)}
