from pathlib import Path

_AXE_SCRIPT_PATH = Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js"


def assert_accessible(page):
    """Fail on any serious or critical axe violation. `npm install` provides axe."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE_SCRIPT_PATH.read_text(encoding="utf-8") + "; null")
    violations = page.evaluate("axe.run({ preload: false }).then((results) => results.violations)")
    serious_violations = [
        f"{violation['id']}: {node['html']} {node['failureSummary']}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert not serious_violations, "\n".join(serious_violations)
