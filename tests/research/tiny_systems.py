"""Small invented corpora, and tiny random models under the names of the baselines' bases."""

import json
import sys

from app import cli
from ml.corpus import corpus_matches

SQUADS = [
    ("Quill", "Marsh", "Roca", "Ibarra"),
    ("Denholm", "Okonta", "Varley", "Seixal"),
    ("Pardoe", "Adeyo", "Urrutia", "Zabarte"),
]
CHINESE_SQUADS = [("林小舟", "高远", "白鹭"), ("江一帆", "石磊", "云飞"), ("何秋", "田野", "米乐")]
CHATTER = ["A throw-in by the flag.", "The rain is heavier now.", "Slow passes in midfield.", "The crowd is singing."]


def english_match(squad):
    scorer, partner, booked, substitute = squad
    commentary = {
        "1": "We are under way.",
        "5": CHATTER[0],
        "12": f"Goal! {scorer} heads the ball into the net from six yards.",
        "14": f"{scorer} waves to the stand.",
        "20": CHATTER[1],
        "33": f"{booked} is booked for a trip.",
        "50": CHATTER[2],
        "58": f"{partner} fires a shot wide of the far post.",
        "70": f"{substitute} comes on for {booked}.",
        "80": CHATTER[3],
        "90": "Full-time.",
    }
    states = {
        "12": {"home": {"goal": [scorer]}, "cumulative_score": [1, 0]},
        "33": {"guest": {"yellow_card": [booked]}},
        "70": {"guest": {"swap": [[substitute, booked]]}},
    }
    report = (
        f"{scorer} headed the only goal in the 12th minute. {partner} fired a shot wide in the 58th minute.\n"
        "Click here to download our app."
    )
    sheets = {
        "home_lineup": [[9, scorer], [8, partner]],
        "guest_lineup": [[4, booked]],
        "guest_subs": [[12, substitute]],
    }
    teams = {"home": "aldwick", "guest": "verano", "score": "1-0"}
    return {**teams, **sheets, "commentary": commentary, "states": states, "report": report}


def dozen():
    """In SOCCER's format. No two have the same player in a role, or any long comment in common."""
    names = [name for squad in SQUADS for name in squad]
    games = [english_match([names[(first + n) % 12] for n in range(4)]) for first in range(12)]
    for game in games:
        scorer = game["home_lineup"][0][1]
        game["commentary"]["85"] = (
            f"It has been a long night in the rain for {scorer} and for all those who came to see it."
        )
    return games


def chinese_match(squad):
    provider, scorer, shooter = squad
    commentary = [
        ["1'", "比赛开始，海港队先开球！", "0-0"],
        ["12'", f"{provider}右路传中，{scorer}头球破门！", "1-0"],
        ["14'", "看台上的球迷还在唱歌", "1-0"],
        ["40'", "双方在中场争夺", "1-0"],
        ["61'", f"{shooter}禁区外远射被扑出", "1-0"],
    ]
    return {
        "commentary": commentary,
        "news": f"第12分钟，{provider}传中，{scorer}头球破门。第60分钟，{shooter}远射被扑出。",
    }


def make_corpus(root, matches, validating):
    """The first two matches train, the last `validating` validate, and those between test."""
    (root / "own").mkdir(parents=True)
    (root / "own/matches.json").write_text(json.dumps(matches))
    ids = [record.source_id for record in corpus_matches(root / "own")]
    end = len(ids) - validating
    (root / "splits.json").write_text(json.dumps({"own": {"train": ids[:2], "test": ids[2:end], "valid": ids[end:]}}))
    return root


def english_corpus(root, validating=2):
    squads = [*SQUADS, *(squad[::-1] for squad in SQUADS[: 1 + validating])]
    return make_corpus(root, {str(number): english_match(squad) for number, squad in enumerate(squads)}, validating)


def chinese_corpus(root):
    squads = [*CHINESE_SQUADS, CHINESE_SQUADS[0][::-1]]
    return make_corpus(root, [chinese_match(squad) for squad in squads], validating=1)


def make_bases(folder):
    import torch
    import transformers as t

    torch.manual_seed(0)
    english = [json.dumps(english_match(squad)) for squad in SQUADS]
    letters = sorted(set("".join([*english, *(str(chinese_match(squad)) for squad in CHINESE_SQUADS)])) - {" "})
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{letter}" for letter in letters)]
    bert = t.BertTokenizer(vocab={piece: number for number, piece in enumerate(pieces)})
    gpt2 = t.GPT2Tokenizer().train_new_from_iterator(english, 700, show_progress=False)
    roberta = t.RobertaTokenizer().train_new_from_iterator(english, 700, show_progress=False)
    mbart = t.MBart50Tokenizer(vocab=[(piece, -1.0) for piece in ("<s>", "<pad>", "</s>", "<unk>", "▁", *letters)])
    small = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    halves = {f"{half}_{name}": n for half in ("encoder", "decoder") for name, n in (("layers", 1), ("ffn_dim", 32))}
    causal = t.GPT2Config(**small, vocab_size=len(gpt2), bos_token_id=0, eos_token_id=0)
    distilbert = t.DistilBertConfig(dim=32, n_layers=5, n_heads=2, hidden_dim=32, vocab_size=len(bert))
    bases = {
        "distilbert-base-uncased": (t.DistilBertModel(distilbert), bert),
        "bert-base-chinese": (t.BertModel(t.BertConfig(**small, intermediate_size=32, vocab_size=len(bert))), bert),
        "distilroberta-base": (
            t.RobertaForMaskedLM(t.RobertaConfig(**small, intermediate_size=32, vocab_size=len(roberta))),
            roberta,
        ),
        "distilgpt2": (t.GPT2LMHeadModel(causal), gpt2),
        "Qwen2.5-0.5B": (t.GPT2LMHeadModel(causal), gpt2),
        "mbart-large-50": (
            t.MBartForConditionalGeneration(t.MBartConfig(d_model=32, vocab_size=len(mbart), **halves)),
            mbart,
        ),
    }
    for name, parts in bases.items():
        for part in parts:
            part.save_pretrained(folder / name)
    return folder


def run_command(monkeypatch, capsys, *arguments):
    """The exit status, what was printed (as rows, with --json), and the errors."""
    monkeypatch.setattr(sys, "argv", ["matchdesk", *map(str, arguments)])
    capsys.readouterr()
    try:
        cli.main()
    except SystemExit as stopped:
        out, err = capsys.readouterr()
        return stopped.code, [json.loads(line) for line in out.splitlines()] if "--json" in arguments else out, err
    raise AssertionError("the command did not exit")
