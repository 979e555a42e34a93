backend:
  functions: tickets
  errors: builtins:LookupError
  hooks: hooks.py
  env: {TICKETS_DATABASE: $SANDBOX_NAME}
tools:
  list_tickets: {kind: lookup}
  open_ticket: {arguments: {subject: text}}
