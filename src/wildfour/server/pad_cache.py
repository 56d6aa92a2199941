"""The cache of score pads."""

import msgspec

from wildfour.groups.state import Group
from wildfour.language import _
from wildfour.protocol.pads import NewPad, PadRequest
from wildfour.scorepad.pad import ScorePad
from wildfour.scorepad.roster import GroupLink
from wildfour.server.log_cache import LogCache
from wildfour.storage.identifiers import PAD_KEY_PREFIX, generate_id
from wildfour.table.errors import RequestError
from wildfour.table.state.presence import generate_token


class PadCache(LogCache[ScorePad]):
    key_prefix = PAD_KEY_PREFIX
    path_prefix = "/p"
    request_decoder = msgspec.json.Decoder(PadRequest)

    async def create_pad(self, request: NewPad, group: Group | None) -> tuple[str, str]:
        """Store a new pad, and return its id and its host's token."""
        pad_id, token = generate_id(), generate_token()
        link = GroupLink.from_group(group, pad_id) if group else None
        pad = ScorePad.create(request, token, self._dependencies, link)
        await self._store_batch(pad_id, pad.flush())
        self._start_table(pad_id, pad)
        self._metrics.pads_created.inc()
        return pad_id, token

    def _restore_machine(self, encoded_entries: list[bytes]) -> ScorePad:
        return ScorePad.restore(encoded_entries, self._dependencies)

    def _get_seq(self, table: ScorePad) -> int:
        return table.log.seq

    def _create_not_found_error(self) -> RequestError:
        return RequestError("no_such_pad", _("There is no score pad at this link."), fatal=True)
