"""The errors that storage raises, whichever database is in use."""


class StorageError(OSError):
    """The database is unavailable, or this release cannot use it."""


class WriteConflictError(StorageError):
    """Another server has appended to this table or deleted it, so the copy in memory is stale."""


class CorruptionError(StorageError):
    """The database reports that stored data is corrupt, so a retry cannot succeed."""


class UnknownOutcomeError(StorageError):
    """COMMIT was sent and not acknowledged, so the transaction may have been committed."""
