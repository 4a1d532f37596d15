import ast
from pathlib import Path
from string import Formatter

from doinu.gui.wording import TEXTS

ROOT = Path(__file__).resolve().parents[2]


def uses():
    for path in (path for name in ("core", "gui", "cli") for path in (ROOT / name).rglob("*.py")):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            is_use = isinstance(call, ast.Call) and ast.unparse(call.func) in (
                "DoinuError",
                "message",
            )
            if is_use and call.args and isinstance(call.args[0], ast.Constant):
                yield call.args[0].value, {keyword.arg for keyword in call.keywords}


def test_every_code_has_words_and_gets_the_values_that_they_use():
    found = list(uses())
    assert len(found) > 30
    for code, given in found:
        needed = {field for _, field, _, _ in Formatter().parse(TEXTS[code]) if field}
        assert None in given or needed <= given, code
