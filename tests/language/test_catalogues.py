"""If one of these fails, run `make languages`, translate what is new, and run it again."""

import re
from string import Formatter

import pytest

from wildfour.language import build

pytestmark = pytest.mark.slow


def get_placeholders(text):
    return {name for _text, name, _spec, _conversion in Formatter().parse(text) if name is not None}


@pytest.fixture(scope="module")
def template():
    return build.build_template()


def test_generated_files_are_up_to_date():
    files = build.generate_files()
    assert [path.name for path in files if path.read_bytes() != files[path]] == []


@pytest.mark.parametrize("code", build.TRANSLATED_CODES)
def test_every_message_is_translated_with_same_placeholders(template, code):
    messages = [message for message in build.load_catalogue(code, template) if message.id]
    assert len(messages) == len(template) > 500
    assert [message.id for message in messages if not build.is_translated(message)] == []
    for message in messages:
        expected = get_placeholders(build.get_forms(message.id)[-1])
        assert all(
            get_placeholders(form) == expected for form in build.get_forms(message.string)
        ), message


def test_translations_differ_between_languages(template):
    catalogues = [build.load_catalogue(code, template) for code in build.TRANSLATED_CODES]
    for message in template:
        if len(re.findall(r"(?<![{\w])[a-z]{2,}", build.get_forms(message.id)[0], re.I)) > 3:
            translations = {
                catalogue.get(message.id, message.context).string for catalogue in catalogues
            }
            assert not message.id or len(translations) == len(catalogues), message.id


def test_no_message_id_is_both_plural_and_singular():
    """gettext would keep only one of the two."""
    messages = {
        (context, message_id)
        for path in build.find_source_files()
        for _, message_id, _, context in build.extract_messages(path)
    }
    keys = [(context, build.get_forms(message_id)[0]) for context, message_id in messages]
    assert [key for key in keys if keys.count(key) > 1] == []
