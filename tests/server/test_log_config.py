import logging
import sys

from wildfour.server.log_config import DeduplicatingFilter, RedactingFormatter


def test_formatter_keeps_traceback_and_omits_exception_message():
    hidden_card = "Red 7"
    try:
        raise ValueError(f"You hold {hidden_card}.")
    except ValueError:
        record = logging.makeLogRecord({"msg": "A table stopped.", "exc_info": sys.exc_info()})
    text = RedactingFormatter().format(record)
    assert "ValueError" in text and __file__ in text and hidden_card not in text


def test_filter_drops_repeats_within_its_window():
    record, log_filter = logging.makeLogRecord({"msg": "A table stopped."}), DeduplicatingFilter()
    assert [log_filter.filter(record), log_filter.filter(record)] == [True, False]
    record.created += 11
    assert log_filter.filter(record)
