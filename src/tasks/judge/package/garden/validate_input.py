#!/usr/bin/env python3
"""Exits with 42 if standard input is a legal garden, laid out exactly, and with 43 if not."""

import re
import sys


def is_legal(text: str) -> bool:
    heading = re.match(r"([1-9][0-9]?) ([1-9][0-9]?) ([1-5]) ([1-5])\n", text)
    if not heading:
        return False
    rows, columns, green, red = map(int, heading.groups())
    grid = text[heading.end() :]
    return (
        2 <= rows <= 50
        and 2 <= columns <= 50
        and re.fullmatch(f"(?:(?:[012] ){{{columns - 1}}}[012]\\n){{{rows}}}", grid) is not None
        and green + red <= grid.count("2") <= 10
    )


sys.exit(42 if is_legal(sys.stdin.buffer.read().decode("latin-1")) else 43)
