import re
import shlex
from collections import ChainMap

import pytest

from tooltalk_sim.cli import main
from tooltalk_sim.cli.parsing import parse
from tooltalk_sim.settings.commands import COMMANDS

KINDS = dict(ChainMap(*COMMANDS.values()))


@pytest.fixture
def help_of(capsys):
    def read(command):
        with pytest.raises(SystemExit):
            main([command, "--help"])
        return capsys.readouterr().out

    return read


def test_the_overview_gives_each_command_one_line(capsys):
    assert main(["--help"]) == 0
    printed = capsys.readouterr().out
    assert sorted(re.findall(r"^  ([a-z-]+) +[A-Z].*\.$", printed, re.MULTILINE)) == sorted(KINDS)
    assert "For example" not in printed


def test_no_flag_is_shown_without_an_explanation():
    assert [
        (command, s.flag) for command, kind in KINDS.items() for s in kind.declared().values() if s.help == ""
    ] == []


def test_the_examples_in_the_help_are_accepted(help_of, tmp_path):
    (tmp_path / "eval.toml").touch()
    examples = re.findall(r"^  tooltalk-sim (.*)", "".join(map(help_of, KINDS)), re.MULTILINE)
    assert [parse(command, KINDS[command], flags) for command, *flags in map(shlex.split, examples)]


def test_help_starts_with_a_short_usage_and_puts_the_model_first(help_of):
    assert help_of("inspect").startswith("usage: tooltalk-sim inspect RUN [NAME] [FLAG ...]\n")
    assert re.findall(r"^  (--[a-z-]+)", help_of("evaluate"), re.MULTILINE)[:2] == ["--config", "--model"]


def test_a_command_that_repeats_a_run_shows_only_its_own_defaults(help_of):
    defaults = set(re.findall(r"\(default: (.*?)\)", " ".join(help_of("shrink").split())))
    assert defaults == {"the run's", "shrunk/NAME", "2000"}
