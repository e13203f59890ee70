"""What runs inside the large model's process. It is apart, so that its slowness or its death costs nothing else."""

import os
import sys
from multiprocessing.connection import Connection

import psutil

from app.bridge.model_server import Download, reporting, settle_in
from ml.large.choice import Choice, open_chat
from ml.large.files import get_model
from ml.large.models import LargeModels


def serve_large(pipe: Connection, _express: Connection, choice: Choice, get: bool, models_folder: str) -> None:
    """Get the model if asked to, send its versions, then answer each batch of requests."""
    settle_in(models_folder)
    if not choice.is_server:
        _give_way()
    with reporting(pipe):
        if get:
            get_model(lambda step, done, total: pipe.send(Download(step, 1, 1, done, total)))
            pipe.send(None)
        models = LargeModels(open_chat(choice))
        pipe.send(dict(models.versions))
        while True:
            pipe.send(models.run(pipe.recv()))


def _give_way() -> None:
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(10)
