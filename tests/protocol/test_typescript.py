from wildfour.protocol.typescript import OUTPUT_PATH, generate_typedefs


def get_properties(type_name):
    """Return the property lines of the generated typedef `type_name`."""
    prefix, _suffix = generate_typedefs().split(f" * }}}} {type_name}\n")
    return [line.strip(" *,") for line in prefix.rpartition("{{\n")[2].splitlines()]


def test_generated_file_is_up_to_date():
    advice = "Run `python -m wildfour.protocol.typescript`."
    assert OUTPUT_PATH.read_text(encoding="utf-8") == generate_typedefs(), advice


def test_message_field_is_optional_only_if_server_omits_it():
    assert {"fatal: boolean", 'type: "error"'} <= set(get_properties("ErrorMessage"))
    assert get_properties("Alert") == ["code: string", "text: string", "player?: number"]
    assert {"prompt?: Prompt", "hand: HandCard[]"} <= set(get_properties("SeatView"))


def test_request_field_with_default_is_optional():
    expected = ['type: "sit"', "player: number", "seated?: boolean", "id?: string"]
    assert get_properties("Sit") == expected


def test_aliases_and_containers_are_named():
    assert "bot: BotLevel | null" in get_properties("Player")
    assert "event: GameEvent" in get_properties("NarratedEvent")
    assert "hands: string[][]" in get_properties("RoundResult")
    assert "cards: Record<string, CardText>" in get_properties("Texts")
