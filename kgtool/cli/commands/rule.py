import click

from kgtool.check.rule import Rule, all_rules
from kgtool.cli.options import format_option
from kgtool.cli.output import echo, echo_json, echo_table
from kgtool.model.finding import KgtoolError
from kgtool.read.spelling import closest, did_you_mean


def _complete(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    return [name for name in all_rules() if name.startswith(typed)]


@click.command()
@click.argument("name", required=False, shell_complete=_complete)
@format_option("text", "json")
def command(name: str | None, output_format: str) -> None:
    """Explain a rule, or list them all."""
    rules = all_rules()
    if name is None and output_format == "json":
        echo_json({"rules": [_row(rule) for rule in rules.values()]})
    elif name is None:
        echo_table(
            ("Rule", "Default", "Finds"), [(r.name, r.severity, r.summary) for r in rules.values()]
        )
    elif name not in rules:
        advice = did_you_mean(closest(name, rules)) or "`kgtool rule` lists them."
        raise KgtoolError(f"No rule named `{name}`. {advice}")
    elif output_format == "json":
        echo_json(_row(rules[name]))
    else:
        echo(rules[name].manual_page.rstrip())


def _row(rule: Rule) -> dict[str, str]:
    return {
        "name": rule.name,
        "severity": str(rule.severity),
        "summary": rule.summary,
        "explanation": rule.explanation,
    }
