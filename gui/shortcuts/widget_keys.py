"""The keys that widgets handle themselves, and so no action tells of.

A test holds this against the source: a module that names a key must list it here.
"""

from PySide6.QtCore import QCoreApplication


def widget_keys() -> dict[str, tuple[str, dict[str, str]]]:
    """By module: where the keys work, and what each group of them does."""
    return {
        "library/browser": (
            QCoreApplication.translate("shortcuts", "Library"),
            {
                "Up Down PgUp PgDown": QCoreApplication.translate("shortcuts", "Choose a tune"),
                "Return": QCoreApplication.translate("shortcuts", "Open it as the template"),
            },
        ),
    }
