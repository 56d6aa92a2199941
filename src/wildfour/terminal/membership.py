"""Deriving a device's state from an update: its entry request, and which scores it displays."""

from msgspec.structs import replace

from wildfour.protocol.messages import SeatView, Update
from wildfour.protocol.requests import ClaimSeat, Join, MoveSeat, Request


def get_entry_request(update: Update, name: str | None, seat_key: str | None) -> Request | None:
    """Return the request that gives this device a player, or None if it needs none."""
    if seat_key:
        return MoveSeat(seat_key)
    if update.you or update.claims or not name:
        return None
    for player in update.room.seats:
        if player.away and not player.idle and player.name.casefold() == name.casefold():
            return ClaimSeat(player.id)
    return Join(name)


def retain_final_scores(update: Update) -> Update:
    """Return `update` as the end of the last match, if this device has not left its scores."""
    room, last_match = update.room, update.last_match
    if not (
        last_match and last_match.game.result and last_match.game.result.match_winner is not None
    ):
        return update
    members = (*room.seats, *room.watchers)
    if not any(player.on_scores and player.id in update.you for player in members):
        return update
    seat_by_id = {player.id: seat for seat, player in enumerate(last_match.seats)}
    own_seat = next((seat_by_id[own_id] for own_id in update.you if own_id in seat_by_id), None)
    final_room = replace(
        room,
        stage="match_over",
        seats=last_match.seats,
        watchers=tuple(player for player in members if player.id not in seat_by_id),
        settings=last_match.settings,
    )
    return replace(update, room=final_room, game=last_match.game, views=(SeatView(own_seat, ()),))
