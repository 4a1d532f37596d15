"""Bytes as text."""

import chardet

# A few accented letters are too little evidence to choose among all the world's code pages.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


def encoding_of(data: bytes) -> str:
    detected = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    return detected["encoding"] or "utf-8"


def lines_of(data: bytes) -> list[str]:
    return data.decode(encoding_of(data), errors="replace").splitlines()
