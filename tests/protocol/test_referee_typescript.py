from wildfour.protocol.referee_typescript import OUTPUT_PATH, generate_typedefs


def test_generated_file_is_up_to_date():
    advice = "Run `python -m wildfour.protocol.referee_typescript`."
    assert OUTPUT_PATH.read_text(encoding="utf-8") == generate_typedefs(), advice
