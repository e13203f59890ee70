"""What runs inside the large model's process. It is apart, so that its slowness or its death costs nothing else."""

import sys
from multiprocessing.connection import Connection

import psutil

from app.bridge.model_server import Download, reporting, settle_in
from ml.large.choice import Choice, open_chat
from ml.large.files import get_model
from ml.large.models import LargeModels


def serve_large(pipe: Connection, _express: Connection, choice: Choice, get: bool, models_folder: str) -> None:
    """Get the model if asked to, send its versions, then answer each (stage, texts)."""
    settle_in(models_folder)
    psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS if sys.platform == "win32" else 19)
    with reporting(pipe):
        if get:
            get_model(lambda step, done, total: pipe.send(Download(step, 1, 1, done, total)))
            pipe.send(None)
        models = LargeModels(open_chat(choice))
        pipe.send(dict(models.versions))
        while True:
            pipe.send(models.run(*pipe.recv()))
