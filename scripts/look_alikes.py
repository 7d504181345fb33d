#!/usr/bin/env python3
"""Writes shared_core/names/look_alikes/unicode.txt from Unicode's confusables, as the installed ICU has them.

The programs do not link ICU, whose data alone has 30 MB.
"""
from __future__ import annotations

import ctypes
import ctypes.util
import string
import sys
import unicodedata
from pathlib import Path

OUTPUT = Path(__file__).resolve().parent.parent / "shared_core/names/look_alikes/unicode.txt"
HEADING = """\
# Characters that look like a Latin letter. Written by scripts/look_alikes.py, from the confusables of Unicode
# Technical Standard 39 in ICU {version}. Copyright Unicode, Inc.; see https://www.unicode.org/license.txt
"""


def main() -> None:
    library = ctypes.util.find_library("icui18n") or sys.exit("look_alikes: ICU is not installed")
    version = library.rsplit(".", 1)[1]
    icu = ctypes.CDLL(library)
    status = ctypes.c_int()
    open_checker = icu[f"uspoof_open_{version}"]
    open_checker.restype = ctypes.c_void_p
    checker = ctypes.c_void_p(open_checker(ctypes.byref(status)))
    get_skeleton = icu[f"uspoof_getSkeletonUTF8_{version}"]
    skeleton = ctypes.create_string_buffer(256)

    looks = dict.fromkeys(string.ascii_lowercase, "")
    for character in map(chr, range(0x80, sys.maxunicode + 1)):
        # The filter normalizes a name first. The Arabic and Hebrew ones are ordinary letters that are mere strokes.
        is_normal = unicodedata.normalize("NFKD", character) == character
        is_right_to_left = unicodedata.bidirectional(character) in ("R", "AL")
        if not is_normal or is_right_to_left or unicodedata.category(character)[0] not in "LNS":
            continue
        get_skeleton(checker, 0, character.encode(), -1, skeleton, len(skeleton), ctypes.byref(status))
        letter = "".join(part for part in skeleton.value.decode() if not unicodedata.combining(part)).lower()
        if letter in looks:
            looks[letter] += character
    # The standard gives an upright stroke as l alone.
    looks["i"] += looks["l"]
    lines = "".join(f"{letter} {characters}\n" for letter, characters in looks.items())
    OUTPUT.write_text(HEADING.format(version=version) + lines, encoding="utf-8")


if __name__ == "__main__":
    main()
