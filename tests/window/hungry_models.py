"""Apart from the tests, since every restart of the model process imports it."""

import os
from pathlib import Path

from tests.fake_models import FakeModels


class HungryModels(FakeModels):
    """Out of memory for as long as the file `HUNGRY` names exists."""

    def run(self, requests):
        if Path(os.environ["HUNGRY"]).exists():
            raise MemoryError
        return super().run(requests)
