import click
from click.shell_completion import get_completion_class


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def command(ctx: click.Context, shell: str) -> None:
    """Print the script that makes a shell complete kgtool's commands.

    \b
    bash, in ~/.bashrc:    eval "$(kgtool completion bash)"
    zsh, in ~/.zshrc:      eval "$(kgtool completion zsh)"
    fish, in config.fish:  kgtool completion fish | source
    """
    completer = get_completion_class(shell)
    assert completer
    click.echo(completer(ctx.find_root().command, {}, "kgtool", "_KGTOOL_COMPLETE").source())
