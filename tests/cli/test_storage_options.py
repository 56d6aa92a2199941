"""The summary that `backup` and `restore` print."""

from wildfour.cli.storage_options import format_row_counts


def test_groups_are_counted_only_if_any_exist():
    row_counts = {"tables": 1200, "replays": 3, "player_groups": 0}
    assert format_row_counts(row_counts) == "Tables: 1,200. Finished rounds: 3."
    assert format_row_counts(row_counts | {"player_groups": 2}).endswith("3. Groups: 2.")
