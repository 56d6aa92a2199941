"""`wildfour rules`: print or search the rulebook for a set of rule flags."""

import shutil
import textwrap
from collections.abc import Iterable
from typing import Annotated

import typer

from wildfour.cli.reporting import exit_with_error, report_input_errors
from wildfour.cli.rule_flags import TARGET_HELP, add_rule_flags, choose_target
from wildfour.game.presets import Preset
from wildfour.game.rulebook import Paragraph, build_rulebook, format_paragraph, summarize_rules
from wildfour.game.rules import Rules
from wildfour.language.local import _, get_local_language, translate


@add_rule_flags
def rules(
    rules: Rules,
    preset: Preset | None,
    question: Annotated[
        list[str] | None,
        typer.Argument(help='Search for this, as in "first card".', show_default=False),
    ] = None,
    target: Annotated[int | None, typer.Option(min=1, help=TARGET_HELP)] = None,
    one_round: Annotated[bool, typer.Option("--one-round", help="Play a single round.")] = False,
) -> None:
    """Print the rules as a table has agreed them, or search them."""
    target = choose_target(rules, preset, target, one_round)
    with report_input_errors():
        rules.validate_table(None, target)
    if query := " ".join(question or ()).strip():
        sections = _search_sections(query, rules, target)
    else:
        sections = build_rulebook(rules, target)
    width = min(shutil.get_terminal_size().columns, 100)
    typer.echo(translate(summarize_rules(rules)))
    for heading, paragraphs in sections.items():
        typer.secho(f"\n{translate(heading)}", bold=True)
        for text in map(translate, paragraphs):
            typer.echo(textwrap.fill(text, width, initial_indent="- ", subsequent_indent="  "))


def _search_sections(query: str, rules: Rules, target: int | None) -> dict[str, list[str]]:
    """Return the answer under each matching question. Exit with status 1 if nothing matches."""
    from wildfour.referee.search import search_rules

    with report_input_errors():
        result = search_rules(query, rules, target, get_local_language())
    verdicts = {None: [], True: [_("Yes")], False: [_("No")]}
    sections = {
        " ".join([translate(item.title), *verdicts[item.verdict]]): _format_paragraphs(item.answer)
        for item in result.questions
    }
    if result.paragraphs:
        sections[_("In the rulebook")] = _format_paragraphs(result.paragraphs)
    if not sections:
        exit_with_error(_("Nothing matches. Try other words, such as “+4” or “first card”."))
    return sections


def _format_paragraphs(paragraphs: Iterable[Paragraph]) -> list[str]:
    return [
        _("{rule} (Wildfour's ruling.)", rule=translate(paragraph.text))
        if paragraph.source == "ours"
        else format_paragraph(paragraph)
        for paragraph in paragraphs
    ]
