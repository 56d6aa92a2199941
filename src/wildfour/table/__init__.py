"""A live table, without sockets or SQL. Each part imports only from those listed before it.

state/       the stored log, the roster, the match, and the connected devices
timing/      when moves and timeouts are due
membership/  permissions, the host role, claims and personal links
broadcast/   the messages for each device, and the output batch
control/     the handlers of requests and timeouts
table.py     the state machine, which composes the above and does no I/O
drivers/     the event loop that runs a table: validate, store, then send
"""
