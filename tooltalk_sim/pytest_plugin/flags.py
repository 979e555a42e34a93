"""Offers the settings of `evaluate` as pytest's flags."""

import pytest

from tooltalk_sim.errors import InputError
from tooltalk_sim.pytest_plugin import PREFIX
from tooltalk_sim.settings import values
from tooltalk_sim.settings.commands import EvaluateSettings
from tooltalk_sim.settings.groups import CiSettings


class PytestSettings(EvaluateSettings):
    # pytest has its own ways to select tests, to export results and to decide the exit status.
    without = ("dataset", "subset", "conversation", "limit", "level", "dry_run", "modes", *CiSettings.declared())


def add_flags(group: pytest.OptionGroup) -> None:
    for name, declared in PytestSettings.declared().items():
        if name != "model" and declared.help is not None:
            action = "store_true" if declared.read is values.switch else "append" if declared.repeated else "store"
            described = declared.help.replace("%", "%%")
            group.addoption(
                PREFIX + declared.flag, dest=f"tooltalk_{name}", action=action, default=None, help=described
            )


def read_flags(config: pytest.Config) -> EvaluateSettings:
    given = {name: config.getoption(f"tooltalk_{name}", None) for name in PytestSettings.declared()}
    try:
        # A test that passes must have passed now, so an earlier run is resumed only where `out` asks for that.
        return EvaluateSettings(**vars(PytestSettings.read(given)), fresh=True)
    except InputError as error:
        raise pytest.UsageError(explained(error)) from None


def explained(error: Exception) -> str:
    """Our messages name flags as the command line has them."""
    return f"{error}\nIn pytest, a flag --NAME is written {PREFIX}NAME." if "--" in str(error) else str(error)
