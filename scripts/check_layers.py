#!/usr/bin/env python3
"""Fails if a file of the server includes a header from a folder that its own CMake target does not link.

The server's headers are all found from the root of the checkout, so the compiler would let such an include pass.
CMake lists the folders from the bottom up, and a folder may link only those before it.
"""
from __future__ import annotations

import re
import sys
from pathlib import Path

SERVER = Path(__file__).resolve().parent.parent / "server"


def main() -> int:
    layers = re.findall(r"add_subdirectory\((\w+)\)", (SERVER / "CMakeLists.txt").read_text())
    # What each folder's users may include through it: itself, and all that it links as PUBLIC.
    offers: dict[str, set[str]] = {}
    faults = [
        f"server/{folder.name} is not in server/CMakeLists.txt"
        for folder in SERVER.iterdir()
        if folder.is_dir() and folder.name not in layers
    ]
    for layer in layers:
        offers[layer] = {layer}
        usable = {layer}
        text = (SERVER / layer / "CMakeLists.txt").read_text()
        for scope, names in re.findall(r"(PUBLIC|PRIVATE)((?:\s+[\w-]+::[\w-]+)+)", text):
            for linked in set(re.findall(r"match3::(\w+)", names)) & set(layers):
                if linked not in offers:
                    faults.append(f"server/{layer} links server/{linked}, which is above it")
                    continue
                usable |= offers[linked]
                if scope == "PUBLIC":
                    offers[layer] |= offers[linked]
        for source in sorted((SERVER / layer).rglob("*.[ch]pp")):
            for used in set(re.findall(r'#include "server/(\w+)/', source.read_text())) - usable:
                faults.append(
                    f"{source.relative_to(SERVER.parent)} includes from server/{used}, which it does not link"
                )
    for fault in faults:
        print(f"check_layers: {fault}", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
