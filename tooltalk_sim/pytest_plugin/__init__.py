"""The pytest plugin. pytest loads this file in every run, so it imports the rest only when a flag asks for it."""

from importlib import import_module

import pytest

PREFIX = "--tooltalk-"


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("tooltalk").addoption(
        f"{PREFIX}model",
        metavar="NAME",
        help="test this model or agent on each conversation file. Other flags of `tooltalk-sim evaluate` take the "
        f"same prefix, as in {PREFIX}base-url and {PREFIX}config",
    )


def pytest_load_initial_conftests(parser: pytest.Parser, args: list[str]) -> None:
    if any(word.startswith(PREFIX) for word in args):
        import_module(f"{__name__}.flags").add_flags(parser.getgroup("tooltalk"))


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", f"tooltalk: a conversation, which is collected with {PREFIX}model")
    if config.getoption("tooltalk_model") is not None:
        config.pluginmanager.register(import_module(f"{__name__}.collection").Conversations(config))
