"""`make languages`: updates the .po files, and compiles them for Python and the browser.

The output is committed, so that installation needs no build step.
"""

import json
from collections.abc import Iterator
from copy import deepcopy
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from wildfour.language.languages import CATALOGUE_DIRECTORY, CODES

PACKAGE_DIRECTORY = CATALOGUE_DIRECTORY.parent.parent
BROWSER_DIRECTORY = PACKAGE_DIRECTORY / "web" / "languages"
TRANSLATED_CODES = tuple(code for code in CODES if code != "en")

_EXTRACTORS = {".py": "python", ".js": "javascript"}
_EXTRACTOR_OPTIONS = {"jsx": False, "parse_template_string": True}
_GENERATED_HEADER = "// Made by `make languages`.\n"


def find_source_files() -> list[Path]:
    paths = (path for path in PACKAGE_DIRECTORY.rglob("*") if path.suffix in _EXTRACTORS)
    return sorted(path for path in paths if path.parent != BROWSER_DIRECTORY)


def extract_messages(path: Path) -> Iterator[Any]:
    """Yield the line number, message id, translator comments and context of each marked text."""
    with path.open("rb") as file:
        yield from extract(
            _EXTRACTORS[path.suffix],
            file,
            comment_tags=("Translators:",),
            options=_EXTRACTOR_OPTIONS,
            strip_comment_tags=True,
        )


def build_template() -> Catalog:
    """Return an untranslated catalogue of every marked text in the package."""
    template = Catalog()
    for path in find_source_files():
        for _line_number, message_id, comments, context in extract_messages(path):
            location = (path.relative_to(PACKAGE_DIRECTORY).as_posix(), 0)
            template.add(message_id, locations=[location], auto_comments=comments, context=context)
    return template


def load_catalogue(code: str, template: Catalog) -> Catalog:
    """Return the messages of `template`, with their existing translations into `code`."""
    path = CATALOGUE_DIRECTORY / f"{code}.po"
    if path.exists():
        catalogue = read_po(BytesIO(path.read_bytes()), abort_invalid=True)
    else:
        catalogue = Catalog(code, project="Wildfour", header_comment="", fuzzy=False)
    # Babel stores the template's own object for a new message; catalogues must not share it.
    catalogue.update(deepcopy(template), no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def generate_files() -> dict[Path, bytes]:
    """Return the up-to-date content of each generated file."""
    template = build_template()
    index_module = f"{_GENERATED_HEADER}export const codes = {_encode_json(CODES)};\n"
    contents = {BROWSER_DIRECTORY / "index.js": index_module.encode()}
    for code in TRANSLATED_CODES:
        catalogue, po_file, mo_file = load_catalogue(code, template), BytesIO(), BytesIO()
        write_po(po_file, catalogue, width=100, include_lineno=False, ignore_obsolete=True)
        write_mo(mo_file, catalogue)
        contents[CATALOGUE_DIRECTORY / f"{code}.po"] = po_file.getvalue()
        contents[CATALOGUE_DIRECTORY / f"{code}.mo"] = mo_file.getvalue()
        contents[BROWSER_DIRECTORY / f"{code}.js"] = _render_browser_module(catalogue).encode()
    return contents


def get_forms(text: Any) -> tuple[str, ...]:
    """Return the plural forms of a message's id or translation: one form if it has no plural."""
    return (text,) if isinstance(text, str) else tuple(text or ("",))


def is_translated(message: Message) -> bool:
    return all(get_forms(message.string)) and not message.fuzzy


def _render_browser_module(catalogue: Catalog) -> str:
    """Return an ES module of the messages that JavaScript files use."""
    lines = [
        f"  {_encode_json(_get_lookup_key(message))}: {_encode_json(get_forms(message.string))},\n"
        for message in catalogue
        if is_translated(message) and any(file.endswith(".js") for file, _line in message.locations)
    ]
    # A gettext plural expression is C, and is also valid JavaScript.
    plural_function = f"(/** @type {{number}} */ n) => Number({catalogue.plural_expr})"
    return (
        f"{_GENERATED_HEADER}export const plural = {plural_function};\n"
        f"export const messages = {{\n{''.join(lines)}}};\n"
    )


def _get_lookup_key(message: Message) -> str:
    singular = get_forms(message.id)[0]
    return f"{message.context}\x04{singular}" if message.context else singular


def _encode_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def main() -> None:
    for path, content in generate_files().items():
        path.write_bytes(content)
    template = build_template()
    for code in TRANSLATED_CODES:
        catalogue = load_catalogue(code, template)
        missing_count = sum(not is_translated(message) for message in catalogue if message.id)
        path = CATALOGUE_DIRECTORY / f"{code}.po"
        print(f"{path}: {missing_count} of {len(template)} texts to translate")


if __name__ == "__main__":
    main()
