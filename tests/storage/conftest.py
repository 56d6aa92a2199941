from support.services import location, postgres  # noqa: F401
