"""The About box."""

from importlib.metadata import version

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from .icons import application_icon


def show_about(window: QWidget) -> None:
    title = QCoreApplication.translate("about", "About Doinu")
    paragraphs = (
        QCoreApplication.translate(
            "about",
            "See the patterns that hold a melody together, and generate variations that keep them. "
            "Doinu is Basque for “tune”. It is free software under the MIT licence.",
        ),
        QCoreApplication.translate(
            "about", "The methods are those of Izaro Goienetxea's doctoral thesis (2019)."
        ),
        QCoreApplication.translate(
            "about",
            "The melodic style is learned from the Essen Folksong Collection, encoded under Helmut "
            "Schaffrath and distributed with music21. Its permission covers non-commercial use.",
        ),
        QCoreApplication.translate(
            "about", "Scores are engraved by Verovio, and the window is built with Qt."
        ),
    )
    box = QMessageBox(QMessageBox.Icon.NoIcon, title, "", parent=window)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setIconPixmap(application_icon().pixmap(64))
    box.setText(f"<h3>Doinu {version('doinu')}</h3>")
    box.setInformativeText("\n\n".join(paragraphs))
    box.open()
