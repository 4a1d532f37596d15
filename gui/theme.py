"""The light and dark looks: one table of colours feeds both the palette and the style sheet."""

from enum import StrEnum
from string import Template

from PySide6.QtCore import QObject, QSettings, Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from ..resources import RESOURCES
from .icons import ICONS

STYLE_SHEET = RESOURCES / "theme.qss"


class Look(StrEnum):
    SYSTEM = "system"
    LIGHT = "light"
    DARK = "dark"


# Each colour in the light look, then in the dark one.
COLOURS = {
    "desk": ("#eceef2", "#15171c"),
    "panel": ("#f8f9fb", "#1d2027"),
    "paper": ("#ffffff", "#24272f"),
    "control": ("#ffffff", "#2c303a"),
    "hover": ("#e6e9f0", "#363b47"),
    "track": ("#e6e9f0", "#15171c"),
    "line": ("#dcdfe6", "#333844"),
    "edge": ("#c3c8d3", "#4a505f"),
    "text": ("#1c2029", "#e7e9ee"),
    "quiet": ("#5f6675", "#a2a9b8"),
    "disabled": ("#a6abb7", "#626978"),
    "accent": ("#4655c9", "#93a0ff"),
    "accent_hover": ("#3845b0", "#aab4ff"),
    "on_accent": ("#ffffff", "#14172b"),
    "tint": ("#e5e8fb", "#353c63"),
    "caution": ("#fdf4dc", "#3b3420"),
    "alarm": ("#fde8e6", "#46282a"),
}

_Role = QPalette.ColorRole
_ROLES = {
    _Role.Window: "panel",
    _Role.WindowText: "text",
    _Role.Base: "paper",
    _Role.AlternateBase: "panel",
    _Role.Text: "text",
    _Role.PlaceholderText: "quiet",
    _Role.Button: "control",
    _Role.ButtonText: "text",
    _Role.Mid: "edge",
    _Role.Midlight: "hover",
    _Role.Highlight: "accent",
    _Role.Accent: "accent",
    _Role.Link: "accent",
    _Role.HighlightedText: "on_accent",
    _Role.ToolTipBase: "control",
    _Role.ToolTipText: "text",
}


class Theme(QObject):
    """Dresses the whole application, and remembers the user's choice."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        stored = QSettings().value("look")
        self.look = next((look for look in Look if look == stored), Look.SYSTEM)
        QApplication.styleHints().colorSchemeChanged.connect(self._dress)

    def choose(self, look: Look) -> None:
        self.look = look
        QSettings().setValue("look", look.value)
        self.apply()

    def apply(self) -> None:
        # Title bars and native dialogs follow the scheme, on systems that honour the request.
        schemes = {Look.LIGHT: Qt.ColorScheme.Light, Look.DARK: Qt.ColorScheme.Dark}
        QApplication.styleHints().setColorScheme(schemes.get(self.look, Qt.ColorScheme.Unknown))
        self._dress()

    def _dress(self) -> None:
        system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = system_is_dark if self.look is Look.SYSTEM else self.look is Look.DARK
        colours = {name: pair[dark] for name, pair in COLOURS.items()}
        sheet = Template(STYLE_SHEET.read_text("utf-8")).substitute(colours, icons=ICONS.as_posix())
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        if application.styleSheet() != sheet:
            application.setPalette(_palette(colours))
            application.setStyleSheet(sheet)


def _palette(colours: dict[str, str]) -> QPalette:
    palette = QPalette(QColor(colours["control"]), QColor(colours["panel"]))
    for role, name in _ROLES.items():
        palette.setColor(role, QColor(colours[name]))
    for role in (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.HighlightedText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(colours["disabled"]))
    return palette
