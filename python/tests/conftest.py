import json
import os
import subprocess
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]


@pytest.fixture
def project():
    return PROJECT


@pytest.fixture
def command():
    """Runs the command that `cargo build` makes, or the one in BULBS, and gives its JSON records."""
    program = os.environ.get("BULBS", PROJECT / "target/debug/bulbs")

    def run(*arguments):
        ran = subprocess.run([program, *map(str, arguments), "--json"], capture_output=True, text=True, check=False)
        assert ran.stdout, ran.stderr
        return [json.loads(line) for line in ran.stdout.splitlines()]

    return run


@pytest.fixture
def examples(monkeypatch):
    monkeypatch.syspath_prepend(PROJECT / "models/examples")
