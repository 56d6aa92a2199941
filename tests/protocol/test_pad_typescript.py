from wildfour.protocol.pad_typescript import OUTPUT_PATH, generate_typedefs


def test_generated_pad_typedefs_are_current():
    advice = "Run `python -m wildfour.protocol.pad_typescript`."
    assert OUTPUT_PATH.read_text() == generate_typedefs(), advice
