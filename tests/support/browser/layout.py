"""Layout assertions: viewport bounds, overlap and text overflow."""

from itertools import combinations

_GET_BOXES = """(selector) => [...document.querySelectorAll(selector)].map((element) => {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return { name: `${element.className} ${element.textContent}`, left, top, right, bottom };
})"""
_FIND_OVERFLOWING_TEXTS = """(selector) => [...document.querySelectorAll(selector)]
  .filter((element) => element.scrollWidth > element.clientWidth + 1 && element.clientWidth ||
    element.scrollHeight > element.clientHeight + 6 && element.clientHeight)
  .map((element) => element.textContent)"""
_TEXT_SELECTOR = (
    ".button, .radio-group label, .option-list li, .prompt, .tip, .caption, .toolbar h1, h2"
)


def assert_no_overlap(page, selector):
    viewport, boxes = page.viewport_size, page.evaluate(_GET_BOXES, selector)
    assert boxes
    for box in boxes:
        margins = viewport["width"] - box["right"], viewport["height"] - box["bottom"]
        assert min(box["left"], box["top"], *margins) > -1, (viewport, box)
    overlaps = [
        (first_box["name"], second_box["name"])
        for first_box, second_box in combinations(boxes, 2)
        if _has_overlap(first_box, second_box)
    ]
    assert not overlaps, (viewport, overlaps)


def assert_text_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    overflowing_texts = page.evaluate(_FIND_OVERFLOWING_TEXTS, _TEXT_SELECTOR)
    assert not overflowing_texts, overflowing_texts


def assert_inside(page, selector, container_selector):
    (container,) = page.evaluate(_GET_BOXES, container_selector)
    boxes = page.evaluate(_GET_BOXES, selector)
    assert boxes
    for box in boxes:
        margins = [box[side] - container[side] for side in ("left", "top")]
        margins += [container[side] - box[side] for side in ("right", "bottom")]
        assert min(margins) > -1, (page.viewport_size, box, container)


def resize_viewport(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    for _ in range(3):
        page.evaluate("new Promise(requestAnimationFrame)")
    assert page.evaluate("document.documentElement.scrollWidth") == width


def _has_overlap(first_box, second_box):
    overlap_width = min(first_box["right"], second_box["right"]) - max(
        first_box["left"], second_box["left"]
    )
    overlap_height = min(first_box["bottom"], second_box["bottom"]) - max(
        first_box["top"], second_box["top"]
    )
    return min(overlap_width, overlap_height) > 1
