"""The bike rental as an HTTP API."""

import bikes
from fastapi import FastAPI
from fastapi.responses import JSONResponse

app = FastAPI(title="bikes", generate_unique_id_function=lambda route: route.name)
app.add_exception_handler(bikes.RentalError, lambda request, error: JSONResponse({"detail": str(error)}, 409))
app.get("/bikes")(bikes.list_bikes)
app.get("/bikes/{bike_id}")(bikes.get_bike)
app.post("/rentals")(bikes.rent_bike)
app.delete("/rentals/{rental_id}")(bikes.cancel_rental)
