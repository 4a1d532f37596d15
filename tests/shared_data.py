"""What tests need from outside the repository. CI never skips for the lack of it."""

import os
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


def require(present, reason):
    if present:
        return
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def shared(relative):
    require((SHARED / relative).exists(), f"needs ../shared/{relative}")
    return SHARED / relative
