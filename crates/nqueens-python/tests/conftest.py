import json
import subprocess

import pytest


@pytest.fixture
def command():
    """Runs the `nqueens` on the path, and gives its lines of JSON."""

    def run(arguments):
        output = subprocess.run(
            ["nqueens", *arguments.split()], capture_output=True, text=True, check=True
        ).stdout
        assert output
        return [json.loads(line) for line in output.splitlines()]

    return run
