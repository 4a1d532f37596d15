"""Where Doinu keeps what it needs after a crash."""

from pathlib import Path

from ..user_folders import state_folder


def recovery_folder() -> Path:
    return state_folder() / "recovery"


def log_file() -> Path:
    return state_folder() / "doinu.log"
