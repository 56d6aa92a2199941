"""Comparison of protocol values: every released part must be present, and additions are ignored."""

# These lists may gain items anywhere. Any other list must keep its length.
EXTENSIBLE_LISTS = {"messages", "notices", "switches", "sections", "paragraphs"}


def make_placeholder(value):
    """Return an expected value that matches anything of the type of `value`."""
    return {"$type": type(value).__name__}


def find_differences(expected, actual, path=()):
    """Yield a description of each part of `expected` that is missing or changed in `actual`."""
    key = path[-1] if path else None
    if expected == make_placeholder(actual):
        return
    if isinstance(expected, dict) and isinstance(actual, dict):
        for name, value in expected.items():
            if name in actual:
                yield from find_differences(value, actual[name], (*path, name))
            else:
                yield f"{(*path, name)} is missing"
    elif isinstance(expected, list) and isinstance(actual, list) and key in EXTENSIBLE_LISTS:
        yield from _find_subsequence_differences(expected, actual, path)
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        for index, items in enumerate(zip(expected, actual, strict=True)):
            yield from find_differences(*items, (*path, index))
    elif key == "seq" and actual >= expected:
        return  # A server may store additional changes.
    elif type(expected) is not type(actual) or expected != actual:
        yield f"{path}: expected {expected!r}, got {actual!r}"


def _find_subsequence_differences(expected, actual, path):
    start = 0
    for index, item in enumerate(expected):
        attempts = [list(find_differences(item, other, (*path, index))) for other in actual[start:]]
        if [] in attempts:
            start += attempts.index([]) + 1
        else:
            yield from min(attempts, key=len, default=[f"{(*path, index)} is missing: {item!r}"])
