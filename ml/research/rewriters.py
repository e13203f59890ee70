"""Matchdesk with somebody else's rewriter. Its plan and its checks stay as they are."""

from collections.abc import Callable, Sequence
from uuid import uuid4

from core.errors import MatchdeskError
from core.models import Models, WithModel
from core.report.briefs import Brief
from core.report.requests import RewriterRequest
from ml.downloading import base_revision
from ml.large.chat import Chat, ChatPrompt
from ml.large.choice import LARGE, QUICK, Choice, open_chat
from ml.large.rewriter import rewrite

_SENTENCE_TOKENS = 80


def _with_rewriter(models: Models, answer: Callable[[Brief], list[str]], version: str | None = None) -> Models:
    """With no `version`, nothing says that it would answer alike again, so no later run uses its answers."""

    def word(requests: Sequence[RewriterRequest]) -> list[list[str]]:
        return [answer(request.brief) for request in requests]

    return WithModel(models, "rewriter", word, f"other {version or uuid4()}")


def with_function(models: Models, function: Callable[[str], str]) -> Models:
    """It is given what the quick rewriter is: the task, the player and the comment, on one line."""
    return _with_rewriter(models, lambda brief: [one for one in [function(brief.source)] if one])


def with_named(models: Models, name: str, server_model: str | None = None) -> Models:
    """`quick`, `large`, a server's address, or the name or folder of a Hugging Face model."""
    chat: Chat
    if name == QUICK:
        return models
    if name == LARGE or "://" in name:
        chat = open_chat(Choice.typed(name, None if name == LARGE else server_model))
    else:
        chat = model = _HubModel(name)
        if model.is_seq2seq:
            return with_function(models, model.continued)
    return _with_rewriter(models, lambda brief: rewrite(chat, brief), chat.version)


class _HubModel:
    """A sequence-to-sequence model, or an instruction model with a chat template."""

    def __init__(self, name: str) -> None:
        from ml.devices import best_device
        from ml.loading import load_base, load_config, load_tokenizer

        self.is_seq2seq = bool(load_config(name).is_encoder_decoder)
        self._tokenizer = load_tokenizer(name)
        if not self.is_seq2seq and not self._tokenizer.chat_template:
            raise MatchdeskError(f"{name} cannot rewrite: it is not sequence-to-sequence, and has no chat template.")
        kind = "AutoModelForSeq2SeqLM" if self.is_seq2seq else "AutoModelForCausalLM"
        self._model = load_base(kind, name).eval().to(best_device())
        self.version = f"{name} {base_revision(name) or uuid4()}"

    def answer(self, prompt: ChatPrompt, question: str, max_tokens: int) -> str:
        text = self._tokenizer.apply_chat_template(
            prompt.messages(question), add_generation_prompt=True, tokenize=False
        )
        return self.continued(text, max_tokens)

    def continued(self, text: str, max_tokens: int = _SENTENCE_TOKENS) -> str:
        ids = self._tokenizer(text, add_special_tokens=self.is_seq2seq, return_tensors="pt").input_ids
        ids = ids.to(self._model.device)
        (row,) = self._model.generate(
            ids, attention_mask=ids.new_ones(ids.shape), do_sample=False, min_length=0, max_new_tokens=max_tokens
        )
        written = row if self.is_seq2seq else row[ids.shape[1] :]
        return str(self._tokenizer.decode(written, skip_special_tokens=True)).strip()
