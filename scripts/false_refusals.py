#!/usr/bin/env python3
"""Counts the words and names in Debian's dictionaries that the built-in word lists refuse, and prints each with --list.

It needs the packages wamerican, miscfiles, wspanish, wngerman, wportuguese, hunspell-ar, edict and enamdict.
"""
from __future__ import annotations

import argparse
import json
import re
import subprocess
import tempfile
from pathlib import Path

# The file below /usr/share, its encoding, and where a line has its word.
SOURCES = {
    "English words and names": ("dict/american-english", "utf-8", r"^[^'\n]+$"),
    "Webster's dictionary of 1934": ("dict/web2", "utf-8", r"^.+$"),
    "Spanish words": ("dict/spanish", "utf-8", r"^.+$"),
    "German words": ("dict/ngerman", "utf-8", r"^.+$"),
    "Portuguese words": ("dict/portuguese", "utf-8", r"^.+$"),
    "Arabic words": ("hunspell/ar.dic", "utf-8", r"^[\u0621-\u064a]+"),
    "Japanese words": ("edict/edict", "euc-jp", r"^\S+"),
    "People's names in Japanese": ("edict/enamdict", "euc-jp", r"^(\S+) .*/\([sgfm][,)]"),
    "The same in Latin letters": ("edict/enamdict", "euc-jp", r"/\([sgfm][,sgfmpu]*\) ([^/(]+)/"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tool", default="build/release/bin/match3")
    parser.add_argument("--share", type=Path, default=Path("/usr/share"))
    parser.add_argument("--list", action="store_true")
    options = parser.parse_args()
    for label, (path, encoding, pattern) in SOURCES.items():
        words = sorted(set(re.findall(pattern, (options.share / path).read_text(encoding), re.MULTILINE)))
        with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
            print(*words, sep="\n", file=file, flush=True)
            command = [options.tool, "check-names", "--json", "--file", file.name]
            objections = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)["objections"]
        print(f"{label}: {len(objections)} of {len(words)} refused")
        for kind in ("refused", "reserved") if options.list else ():
            print(f"  {kind}:", *(each["name"] for each in objections if each["list"] == kind))


if __name__ == "__main__":
    main()
