"""Gives each sandbox a database of its own, on the server that PGHOST, PGUSER and the like point to."""

import os
from functools import cache
from pathlib import Path
from typing import Any

import psycopg
from psycopg.rows import dict_row

NAME = os.environ["SANDBOX_NAME"]


def _on_server(statement: str) -> None:
    with psycopg.connect(dbname="postgres", autocommit=True) as server:
        server.execute(statement)


@cache
def _database() -> psycopg.Connection[dict[str, Any]]:
    _on_server(f"create database {NAME}")
    return psycopg.connect(dbname=NAME, autocommit=True, row_factory=dict_row)


def reset() -> None:
    _database().execute("drop schema public cascade; create schema public;" + Path("seed.sql").read_text())


def dump() -> dict[str, list[dict[str, Any]]]:
    return {"tickets": _database().execute("select * from tickets").fetchall()}


def close() -> None:
    _on_server(f"drop database if exists {NAME} with (force)")
