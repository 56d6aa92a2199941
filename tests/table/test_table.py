import gc
import weakref

from support.tabletop import deal_arranged


def test_table_in_play_is_freed_without_garbage_collection():
    harness, ann, ben = deal_arranged(["R1 R2", "R3 R4 R6", "G1 G2"], "person person easy")
    ann.act("R1")
    assert ben.act("R3") == "held"
    table = harness.table
    references = [weakref.ref(part) for part in (table, table.log, table.match_controller)]
    gc.disable()
    try:
        del table, harness.table
        assert [reference() for reference in references] == [None] * 3
    finally:
        gc.enable()
