backend:
  folder: ..
  functions: bikes:TOOLS
  errors: bikes:RentalError
  sqlite: {seed: seed.sql, env: BIKES_DB}
tools:
  list_bikes: {kind: lookup}
  get_bike: {kind: lookup}
  cancel_rental: {arguments: {reason: text}}
