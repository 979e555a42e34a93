"""A bike rental on SQLite. Like any back end of yours, it knows nothing of tooltalk-sim."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from typing import Any

Row = dict[str, Any]


class RentalError(Exception):
    """A refusal that a customer may be told of."""


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(os.environ.get("BIKES_DB", "bikes.db"))) as connection, connection:
        connection.row_factory = sqlite3.Row
        yield connection


def list_bikes(station: str) -> list[Row]:
    """List the bikes that are free at a station.

    Args:
        station: The station's name.
    """
    query = "select * from bikes where station like ? and id not in (select bike_id from rentals where not cancelled)"
    with _database() as database:
        return [dict(row) for row in database.execute(query, (station,))]


def get_bike(bike_id: str) -> Row:
    """Get one bike.

    Args:
        bike_id: Such as B-1.
    """
    with _database() as database:
        if not (row := database.execute("select * from bikes where id = ?", (bike_id,)).fetchone()):
            raise RentalError(f"There is no bike {bike_id}.")
    return dict(row)


def rent_bike(bike_id: str, rider: str, hours: int = 1) -> Row:
    """Rent a bike from now on.

    Args:
        bike_id: Such as B-1.
        rider: The username of whoever rides it.
        hours: For how long.
    """
    bike, due = get_bike(bike_id), datetime.now(UTC) + timedelta(hours=hours)
    if bike not in list_bikes(bike["station"]):
        raise RentalError(f"{bike_id} is taken.")
    rental = {"id": f"rent_{secrets.token_hex(5)}", "bike_id": bike_id, "rider": rider, "due": due.isoformat()}
    rental |= {"cents": hours * bike["cents_an_hour"]}
    with _database() as database:
        database.execute("insert into rentals values (:id, :bike_id, :rider, :due, :cents, 0, null)", rental)
    return rental


def cancel_rental(rental_id: str, reason: str) -> Row:
    """Cancel a rental.

    Args:
        rental_id: As it was given when the bike was rented.
        reason: Why, in the rider's words.
    """
    query = "update rentals set cancelled = 1, reason = ? where id = ? and not cancelled"
    with _database() as database:
        if not database.execute(query, (reason, rental_id)).rowcount:
            raise RentalError(f"There is no open rental {rental_id}.")
    return {"cancelled": rental_id}


TOOLS = [list_bikes, get_bike, rent_bike, cancel_rental]
