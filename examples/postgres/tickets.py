"""A help desk on PostgreSQL, which knows nothing of tooltalk-sim."""

import os
from functools import cache
from typing import Any

import psycopg
from psycopg.rows import dict_row

Row = dict[str, Any]


@cache
def _database() -> psycopg.Connection[Row]:
    return psycopg.connect(dbname=os.environ["TICKETS_DATABASE"], autocommit=True, row_factory=dict_row)


def list_tickets(customer: str) -> list[Row]:
    """List a customer's tickets.

    Args:
        customer: Their username.
    """
    return _database().execute("select * from tickets where customer = %s order by opened", (customer,)).fetchall()


def open_ticket(customer: str, subject: str) -> Row:
    """Open a ticket.

    Args:
        customer: Their username.
        subject: What is wrong.
    """
    query = "insert into tickets (customer, subject) values (%s, %s) returning *"
    return _database().execute(query, (customer, subject)).fetchall()[0]


def close_ticket(ticket_id: str) -> Row:
    """Close a ticket.

    Args:
        ticket_id: Its id.
    """
    query = "update tickets set status = 'closed' where id::text = %s returning *"
    if not (ticket := _database().execute(query, (ticket_id,)).fetchone()):
        raise LookupError(f"There is no ticket {ticket_id}.")
    return ticket
