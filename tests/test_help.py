"""What `--help` shows."""

import inspect

import click
import pytest

from gistree.cli import gistree as main

CONTEXT = click.Context(main)
COMMANDS = {name: main.get_command(CONTEXT, name) for name in main.list_commands(CONTEXT)}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_shows_its_own_description_and_the_list_shows_it_whole(name):
    first = inspect.getdoc(COMMANDS[name].callback).partition("\n\n")[0]
    assert " ".join(first.split()) in " ".join(COMMANDS[name].get_help(CONTEXT).split())
    assert "".join([name, *first.split()]) in "".join(main.get_help(CONTEXT).split())


def test_options_stand_under_headings(run):
    sections = {part.partition(":")[0]: part for part in run("summarize", "--help").stdout.split("\n\n")}
    for heading, flag in {"Length": "--words", "Focus": "--query", "Output": "--format"}.items():
        assert f"  {flag} " in sections[heading]


def test_commands_stand_under_headings():
    sections = {part.partition(":")[0]: part for part in main.get_help(CONTEXT).split("\n\n")}
    assert "  minutes " in sections["Summarize"]
    assert "  train " in sections["Choose, score and train methods"]
