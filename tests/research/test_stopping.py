"""Training ends when validation stops improving, and keeps its best epoch."""

import pytest
import torch
from safetensors.torch import load_file

from ml.catalogue import WEIGHTS
from ml.job import Job, Settings
from ml.training.loop import train
from ml.training.progress import Supervisor, supervised

LOSSES = [3.0, 1.0, 2.0, 1.5, 0.5, 0.4]


class Climber(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.height = torch.nn.Parameter(torch.zeros(1))

    def forward(self, step):
        return -(self.height * step).sum()


def run(folder, patience, heights, stop_after=None, resume=False):
    model = Climber()

    def validate():
        if len(heights) == stop_after:
            raise KeyboardInterrupt
        heights.append(model.height.item())
        return {"loss": LOSSES[len(heights) - 1]}

    job = Job("climber", model, lambda *_: [{"step": torch.ones(1)}], validate, "", "loss", patience)
    with supervised(Supervisor(resume=resume)):
        return train(job, Settings("", len(LOSSES), 0.1), folder)["runs"][-1]


@pytest.mark.parametrize(("patience", "done", "kept", "cause"), [(2, 4, 2, "validation"), (3, 6, 6, "epochs")])
def test_the_best_epoch_is_kept_with_the_curve(tmp_path, patience, done, kept, cause):
    card = run(tmp_path, patience, heights := [])
    assert (card["epochs_done"], card["kept_epoch"], card["ended_by"]) == (done, kept, cause)
    assert [point["validation"]["loss"] for point in card["curve"]] == LOSSES[:done]
    assert card["validation"] == {"loss": LOSSES[kept - 1]}
    assert load_file(tmp_path / WEIGHTS)["height"].item() == pytest.approx(heights[kept - 1], abs=1e-3)


def test_a_resumed_run_remembers_its_best_epoch(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        run(tmp_path, 2, heights := [], stop_after=2)
    card = run(tmp_path, 2, heights, resume=True)
    assert ([point["epoch"] for point in card["curve"]], card["kept_epoch"]) == ([1, 2, 3, 4], 2)
    assert load_file(tmp_path / WEIGHTS)["height"].item() == pytest.approx(heights[1], abs=1e-3)
