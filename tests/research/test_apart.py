"""A match day runs without the research code."""

import subprocess
import sys

STARTED = """
import sys, app.api, app.cli, app.newsroom, app.window.main, app.bridge.model_server
print([name for name in sys.modules if name.startswith("ml.research")])
"""


def test_starting_the_window_the_commands_or_the_api_loads_no_research_code():
    loaded = subprocess.run([sys.executable, "-c", STARTED], capture_output=True, text=True, check=True).stdout
    assert loaded.strip() == "[]"
