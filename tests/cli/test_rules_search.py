import subprocess
import sys

import pytest
from typer.testing import CliRunner

from wildfour.cli import app


def invoke_rules(*arguments):
    return CliRunner().invoke(app, ["rules", *arguments])


def test_search_prints_only_matching_answers():
    output = invoke_rules("first card").stdout
    assert "What if the first card is a +4?\n- It goes back into the draw pile" in output
    assert "Calling Uno" not in output
    assert invoke_rules("FIRST", "card").stdout == output


def test_answer_follows_rule_flags():
    assert "Can I stack a +2 on a +2? No" in invoke_rules("stack").stdout
    output = invoke_rules("--preset", "family", "stack").stdout
    assert "Can I stack a +2 on a +2? Yes" in output
    assert "(House rule: Stacking.)" in " ".join(output.split())


def test_blank_query_prints_whole_rulebook():
    assert invoke_rules(" ").stdout == invoke_rules().stdout


def test_query_without_match_exits_with_status_1():
    result = invoke_rules("xylophone")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Nothing matches" in result.stderr


@pytest.mark.slow
def test_search_does_not_import_kernel():
    command = [sys.executable, "-X", "importtime", "-m", "wildfour", "rules", "end on a wild"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "wildfour.referee.search" in result.stderr
    assert "wildfour.kernel" not in result.stderr
