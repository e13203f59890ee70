"""Every summarizer and tracker, by name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from core.errors import MatchdeskError
from core.language import check_language, foreign_language
from core.match import Match
from ml.catalogue import OWN_SYSTEM, TRAINED_STAGES, WEIGHTS, adapter_folder, read_card

SystemKind = Literal["summarizer", "tracker"]
Folders = Callable[[str], Path]  # from a stage to the folder of its weights
DEFAULT = OWN_SYSTEM
ENGLISH = "English"


def language_of(match: Match) -> str:
    return foreign_language(match) or ENGLISH


@dataclass(frozen=True)
class System:
    name: str
    kind: SystemKind
    description: str
    stages: tuple[str, ...] = ()  # what `matchdesk train` must have trained; a selector comes before its rewriter
    reranked: bool = False
    levels: tuple[str, ...] = ()  # of a tracker: "team", "player" or both
    evaluation_only: bool = False  # cannot be run on a single match

    def untrained(self, folders: Folders = adapter_folder) -> list[str]:
        """Matchdesk's own models ship with it, so only a baseline can lack weights."""
        return [s for s in self.stages if s not in TRAINED_STAGES and not (folders(s) / WEIGHTS).is_file()]

    @property
    def ready(self) -> bool:
        return not self.untrained()

    @property
    def how_to_train(self) -> str:
        """Empty if the system is ready."""
        commands = " and ".join(f"`matchdesk train {stage} --data CORPUS`" for stage in self.untrained())
        return commands and f"{self.name} is a baseline, and its weights are not shipped. Train it with {commands}."

    def reads(self, language: str, folders: Folders = adapter_folder) -> bool:
        """Of a system that is ready. One that learns reads the language that it was trained on."""
        if self.name == DEFAULT:
            return language == ENGLISH
        return all(read_card(folders(stage))["runs"][-1]["settings"]["language"] == language for stage in self.stages)

    def check_reads(self, match: Match, folders: Folders = adapter_folder) -> None:
        if self.name == DEFAULT:
            check_language(match)
        elif not self.reads(language := language_of(match), folders):
            raise MatchdeskError(
                f"This commentary is in {language}, and {self.name} was trained on another language. Train "
                f"{' and '.join(self.stages)} on such a corpus, and choose the result with `matchdesk models use`."
            )


def _two_and_three_steps(name: str, rewriter: str, original: bool = False) -> tuple[System, System]:
    ending = "-original" * original
    stages = (f"roberta-selector{ending}", f"{name}{ending}")
    name += "_original" * original
    labels = "BERTScore-only labels" if original else "BERTScore and ROUGE labels"
    return (
        System(name, "summarizer", f"RoBERTa selector, {rewriter} rewriter; {labels}", stages),
        System(f"{name}_reranked", "summarizer", f"{name}, then the MMR reranker", stages, reranked=True),
    )


_TWO_STEP, _RERANKED = zip(
    _two_and_three_steps("pgnet", "pointer-generator"),
    _two_and_three_steps("mbart", "mBART"),
    _two_and_three_steps("bert2bert", "Bert2bert", original=True),
    _two_and_three_steps("bert2bert", "Bert2bert"),
    strict=True,
)
_BOTH_LEVELS = ("team", "player")
SYSTEMS: tuple[System, ...] = (
    System("longest", "summarizer", "A floor: the longest comments"),
    System("textrank", "summarizer", "TextRank over the commentary's sentences"),
    System("pacsum", "summarizer", "PacSum: centrality that heeds position"),
    System("other_report", "summarizer", "A floor: the published report of another match", evaluation_only=True),
    System("abs_lstm", "summarizer", "An LSTM with attention, from whole commentary to whole report", ("abs-lstm",)),
    System("abs_pgnet", "summarizer", "A pointer-generator, from whole commentary to whole report", ("abs-pgnet",)),
    System(
        "sportssum",
        "summarizer",
        "SportsSUM: TextCNN selector, pointer-generator rewriter; BERTScore-only labels",
        ("textcnn-selector", "pgnet-original"),
    ),
    *_TWO_STEP,
    *_RERANKED,
    System(DEFAULT, "summarizer", "Matchdesk: written from the tracked state, and checked against it", TRAINED_STAGES),
    System("majority", "tracker", "A floor: nothing ever happens", levels=_BOTH_LEVELS),
    System("bert_gru", "tracker", "BERT embeddings, a GRU and the joint 10-bit label", ("bert-gru",), levels=("team",)),
    System("gpt2_team", "tracker", "GPT-2 that generates event tokens", ("gpt2-team",), levels=("team",)),
    System("gpt2_player", "tracker", "GPT-2 that generates events and names", ("gpt2-player",), levels=("player",)),
    System(DEFAULT, "tracker", "Matchdesk: linked names, GPT-2 and the fold", ("tracker",), levels=_BOTH_LEVELS),
)


def systems(kind: SystemKind) -> list[System]:
    return [system for system in SYSTEMS if system.kind == kind]


def find_system(kind: SystemKind, name: str) -> System:
    known = {system.name: system for system in systems(kind)}
    if name not in known:
        raise MatchdeskError(f"There is no {kind} named {name}. Choose from {', '.join(known)}.")
    return known[name]


def ready_system(kind: SystemKind, name: str, folders: Folders = adapter_folder) -> System:
    system = find_system(kind, name)
    if system.untrained(folders):
        raise MatchdeskError(system.how_to_train)
    return system


def chosen_systems(kind: SystemKind, names: Sequence[str], matches: Sequence[Match]) -> list[System]:
    """Those named; with no names, all that are ready and read these matches."""
    if names:
        return [ready_system(kind, name) for name in dict.fromkeys(names)]
    languages = set(map(language_of, matches))
    return [system for system in systems(kind) if system.ready and all(map(system.reads, languages))]
