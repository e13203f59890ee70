"""All that the readers can say. The order of each list is the order of a model's outputs."""

from typing import Literal, get_args

# Both readers answer these.
FLAGS = (
    "goal", "penalty", "no_goal", "overturn", "recredit", "retake",
    "kick_off", "half_time", "second_half", "extra_time", "shootout", "full_time", "abandoned",
)  # fmt: skip
PERSON_ROLES = (
    "scorer", "own_goal", "assist", "yellow", "second_yellow", "red", "on", "off",
    "missed_penalty", "disallowed", "rescinded", "staff_card", "has_scored",
)  # fmt: skip
# `acts`: the team whose goal, card or change this is. `current`: a scoreline that states tonight's score.
ROLES = (*PERSON_ROLES, "acts", "current")
TAGS = ("plain", "shouted", "first_player", "second_player", "person", "first_team", "second_team", "score")

# The play reader alone answers the rest.
# `elsewhere`: about another match. `upheld`: a review confirms a goal that was reported before.
READER_FLAGS = (*FLAGS, "postponed", "elsewhere", "upheld")
# `player`: a name that is a player of this match. `aggregate` and `tally`: a scoreline of the tie, or of the shoot-out.
# `ahead`: the team said to lead or win on one of those.
READER_ROLES = (*ROLES, "player", "aggregate", "tally", "ahead")

Outcome = Literal[
    "goal", "own_goal", "disallowed", "saved", "blocked", "off_line", "post", "bar", "wide", "over", "missed"
]
DETAILS = ("shot", "supply", "range", "place")  # of an attempt
Shot = Literal["header", "volley", "curler", "chip", "tap_in", "low", "free_kick", "penalty"]
Supply = Literal[
    "cross", "cutback", "through_ball", "long_ball", "corner", "free_kick",
    "pass", "one_two", "knockdown", "rebound", "error", "solo",
]  # fmt: skip
Range = Literal["close", "box", "edge", "long", "angle"]
Place = Literal["top_corner", "bottom_corner", "far_corner", "near_post", "roof", "empty_net"]
OffenceKind = Literal[
    "foul", "handball", "last_man", "dangerous", "violent", "dissent", "dive", "time_wasting", "other"
]
Sanction = Literal["penalty", "red", "penalty_red", "yellow", "claim"]  # `claim`: an appeal for a penalty, not given
GIVES_A_PENALTY: tuple[Sanction, ...] = ("penalty", "penalty_red")
Gravity = Literal["out", "treated"]
Topic = Literal["stakes", "table", "form", "record", "team_news", "manager", "run_of_play", "quote", "next_fixture"]
Moment = Literal["before", "now", "after"]  # when a piece of context holds: at kick-off, in play, or given the result
OccasionKind = Literal["competition", "venue"]

Choices = dict[str, tuple[object, ...]]
# Of each person, and of nobody in particular. None is "not said". `earlier` is his own previous attempt's outcome.
ACT_FIELDS: Choices = {
    "outcome": (None, *get_args(Outcome)),
    "earlier": (None, *get_args(Outcome)),
    "size": (0, 1, 2),
    "shot": (None, *get_args(Shot)),
    "supply": (None, *get_args(Supply)),
    "range": (None, *get_args(Range)),
    "place": (None, *get_args(Place)),
    "offside": (False, True),
    "again": (False, True),
    "offence": (None, *get_args(OffenceKind)),
    "sanction": get_args(Sanction),
    "gravity": (None, *get_args(Gravity)),
}
PARTNERS = ("creator", "stopper", "victim")  # point at a person
CUE_WORDS = ("shot_word", "supply_word")  # point at a word
# Of each sentence. `about` counts the sides in the order that the prompt meets them.
SENTENCE_FIELDS: Choices = {
    "topic": (None, *get_args(Topic)),
    "about": ("first", "second", "both"),
    "when": get_args(Moment),
    "worth": (0, 1, 2),
}
OCCASION_TAGS = (None, *get_args(OccasionKind))  # of each token
FAINTEST = 0.03  # an attempt, an offence, an injury or a piece of context that is less likely is not kept
