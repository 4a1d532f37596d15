"""Marks text for Qt's translation tools without loading Qt."""

CONTEXT = "messages"


def QT_TRANSLATE_NOOP(context: str, text: str) -> str:  # the name that lupdate looks for
    return text
