"""The headline, the lead and the half-time score. Every word of them comes from the state."""

from core.article.naming import Namer, Roll
from core.article.phrasing import Variety, high_first, listed, number, ordinal, possessive, times
from core.article.story import Story
from core.match import SIDES, Match, Side, opponent

_FEATS = {2: "scored twice", 3: "scored a hat-trick"}
_ROUT = 4


def _setting(match: Match, roll: Roll) -> str:
    name = match.competition or ""
    article = "" if name.lower().startswith(("la ", "laliga", "serie ", "ligue ", "mls", "the ")) else "the "
    competition = " in a friendly" if "friendly" in name.lower() else f" in {article}{name}" if name else ""
    return competition + (f" at {roll.venue[0]}" if roll.venue else "")


def _short_handed(story: Story, side: Side, name: str, women: bool) -> str:
    left = story.played_with(side)
    outnumbered = left < story.played_with(opponent(side))
    return f"{number(left)}-{'player' if women else 'man'} {name}" if outnumbered else name


def write_lead(story: Story, match: Match, roll: Roll, namer: Namer, variety: Variety, brief: bool) -> list[str]:
    state = story.state
    setting = "" if brief else _setting(match, roll)
    if state.phase != "full_time":
        return [_so_far(story, namer, setting)]
    first: Side = story.leader or (story.decisive.side if story.decisive else state.through or "home")
    fields = {
        "team": namer.team(first),
        "rival": _short_handed(story, opponent(first), namer.team(opponent(first)), roll.women),
        "score": high_first(state.score),
        "setting": (" after extra time" if state.extra_time and not state.shootout else "") + setting,
    }
    fields["a_score"] = f"{'an' if fields['score'].split('-')[0] in ('8', '11', '18') else 'a'} {fields['score']}"
    shapes = _win(story, first, namer, variety) if story.leader else _draw(story, first, namer, variety)
    lead = [variety.pick("lead", shapes, **fields) + "."]
    if state.through:
        by = f"{high_first(state.shootout)} on penalties" if state.shootout else ""
        if state.aggregate:
            total = high_first(state.aggregate)
            how = f"{by} after the tie finished {total} on aggregate" if by else f"{total} on aggregate"
            lead.append(f"{namer.team(state.through)} went through {how}.")
        else:
            lead.append(f"{namer.team(state.through)} won {by}{' after extra time' * state.extra_time}.")
    elif state.aggregate:
        lead.append(f"The tie finished {high_first(state.aggregate)} on aggregate.")
    return lead


def _literal(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _decider(story: Story, namer: Namer, variety: Variety) -> tuple[str, str]:
    """Who scored the decisive goal, and when. Blank if the state cannot name him."""
    event = story.decisive.event if story.decisive else None
    if not event or not event.player:
        return "", ""
    when = f" {variety.pick('decider', times(event.minute, story.state.extra_time))}" if event.minute else ""
    return _literal(namer.player(event.player)), when


def _win(story: Story, side: Side, namer: Namer, variety: Variety) -> list[str]:
    deficit, scorers, decisive = story.worst_deficit(side), story.scorers(side), story.decisive
    if deficit > 0:
        behind = "behind" if deficit == 1 else f"{number(deficit)} goals down"
        results = [
            f"{{team}} came from {behind} to beat {{rival}} {{score}}{{setting}}",
            f"{{team}} fought back from {behind} to claim {{a_score}} win over {{rival}}{{setting}}",
        ]
    elif story.margin >= 3 and min(story.state.score) <= 1:
        results = [
            f"{{team}} {verb} to {{a_score}} win over {{rival}}{{setting}}" for verb in ("cruised", "eased", "swept")
        ]
        results += ["{team} thrashed {rival} {score}{setting}"] * (story.margin >= _ROUT)
    else:
        results = [
            "{team} beat {rival} {score}{setting}",
            "{team} secured {a_score} win over {rival}{setting}",
            "{team} claimed {a_score} victory over {rival}{setting}",
        ]
    star, goals = (scorers.most_common(1) or [("", 0)])[0]
    assert decisive
    if goals == 2 and len(pair := [name for name in scorers if scorers[name] == 2]) > 1:
        names = _literal(listed([namer.player(name) for name in pair]))
        return [f"{names} each scored twice as {result}" for result in results]
    if goals > 1 and (star == decisive.event.player or story.margin > 1):
        feat = _FEATS.get(goals, f"scored {number(goals)} goals")
        other = decisive.event.player if decisive.event.player != star and not decisive.event.own_goal else None
        also = f" and {_literal(namer.player(other))} was also on target" if other else ""
        name = _literal(namer.player(star))
        return [f"{name} {feat}{also} as {result}" for result in results]
    if story.margin > 1 and scorers and len(scorers) <= 4:
        names = _literal(listed([namer.player(name) for name in scorers]))
        every = len(scorers) == max(story.state.score) and len(scorers) > 1
        shapes = [f"{names} {'were' if len(scorers) > 1 else 'was'} on target as {result}" for result in results]
        return shapes + [f"Goals from {names} gave {{team}} {{a_score}} win over {{rival}}{{setting}}"] * (
            every and deficit <= 0
        )
    name, when = _decider(story, namer, variety)
    if not name:
        return results
    if decisive.event.own_goal:
        return [f"{result}, with an own goal by {name}{when} proving decisive" for result in results]
    goal = (
        "the only goal of the game"
        if len(story.goals) == 1
        else "the winner"
        if story.margin == 1
        else "the decisive goal"
    )
    goal += " from the penalty spot" * decisive.event.penalty
    return [
        shape
        for r in results
        for shape in (f"{name} scored {goal}{when} as {r}", f"{r}, with {name} scoring {goal}{when}")
    ]


def _draw(story: Story, side: Side, namer: Namer, variety: Variety) -> list[str]:
    if not story.decisive:
        return [
            "{team} and {rival} played out {a_score} draw{setting}",
            "Neither side could find a breakthrough as {team} drew {score} with {rival}{setting}",
            "{team} and {rival} had to settle for {a_score} draw{setting}",
        ]
    deficit = story.worst_deficit(side)
    behind = f"came from {number(deficit)} goals down" if deficit > 1 else "came from behind"
    results = ["{team} drew {score} with {rival}{setting}"]
    if deficit > 0 and not story.state.shootout:
        results = [
            f"{{team}} {behind} to draw {{score}} with {{rival}}{{setting}}",
            "{team} fought back to earn {a_score} draw against {rival}{setting}",
        ]
    name, when = _decider(story, namer, variety)
    if not name:
        return results
    if story.decisive.event.own_goal:
        return [f"{result}, thanks to an own goal by {name}{when}" for result in results]
    return [f"{name} scored the equaliser{when} as {result}" for result in results]


def _so_far(story: Story, namer: Namer, setting: str) -> str:
    state, side = story.state, story.leader or "home"
    team, rival, score = namer.team(side), namer.team(opponent(side)), high_first(state.score)
    if state.phase == "pre_match":
        return f"{team} face {rival}{setting}."
    if state.unplayed:
        return f"The match between {team} and {rival}{setting} was {state.phase}."
    clock = f"in the {ordinal(max(1, state.clock.base))} minute" if state.clock else ""
    if state.phase == "abandoned":
        standing = f"{team} leading {score}" if story.leader else f"the score at {score}"
        return " ".join(f"The match between {team} and {rival}{setting} was abandoned {clock} with {standing}.".split())
    when = {"half_time": "at half-time", "shootout": "going into a penalty shoot-out"}.get(state.phase)
    when = (
        when or clock or f"in {'extra time' if state.phase == 'extra_time' else 'the ' + state.phase.replace('_', ' ')}"
    )
    standing = f"{team} led {rival} {score}" if story.leader else f"{team} and {rival} were level at {score}"
    return f"{standing} {when}{setting}."


def write_half_time(story: Story, namer: Namer, variety: Variety) -> str:
    score = home, away = story.half_time_score
    if home != away:
        shapes = ["{team} led {score} at half-time.", "{team} went in {score} ahead at the break."]
        return variety.pick("interval", shapes, team=namer.team(SIDES[home < away]), score=high_first(score))
    if home:
        shapes = ["It was {score} at half-time.", "The sides went in level at {score}."]
        return variety.pick("interval", shapes, score=high_first(score))
    return variety.pick("interval", ["It was goalless at half-time.", "The first half ended without a goal."])


def write_headlines(story: Story, roll: Roll, variety: Variety) -> tuple[str, ...]:
    """Three, each with the score: the story first, then the plain result, then the sports-page form."""
    state, decisive = story.state, story.decisive
    side: Side = story.leader or state.through or (decisive.side if decisive else "home")
    team, rival, score = roll.teams[side][1], roll.teams[opponent(side)][1], high_first(state.score)
    scoreline = f"{state.home} {state.score[0]}-{state.score[1]} {state.away}"
    if state.phase == "pre_match":
        return f"{state.home} v {state.away}", f"{team} face {rival}", f"{team} take on {rival}"
    if state.unplayed:
        fixture = f"{state.home} v {state.away}"
        return f"{fixture} {state.phase}", f"{state.phase.title()}: {fixture}", f"{fixture} is off"
    if state.phase == "abandoned":
        return f"{team} v {rival} abandoned at {score}", f"Abandoned: {scoreline}", f"{scoreline}: match abandoned"
    if state.phase != "full_time":
        label = "Half-time" if state.phase == "half_time" else "Latest"
        standing = f"{team} lead {rival} {score}" if story.leader else f"{team} and {rival} level at {score}"
        return f"{standing}{' at half-time' * (label != 'Latest')}", f"{label}: {scoreline}", f"{scoreline} so far"
    angles = _angles(story, roll, side, team, rival)
    angle = variety.pick("headline", [_literal(text) for text in angles])
    if state.shootout and state.through:
        winner, loser = (roll.teams[s][1] for s in (state.through, opponent(state.through)))
        angle = f"{winner} beat {loser} on penalties"
        return (
            f"{angle} after {score} {'result' if story.leader else 'draw'}",
            f"{scoreline}: {winner} win shoot-out",
            f"{angle} ({high_first(state.shootout)}): {scoreline}",
        )
    plain = f"{team} beat {rival} {score}" if story.leader else f"{team} and {rival} draw {score}"
    if state.through and state.aggregate:
        plain += f" as {roll.teams[state.through][1]} go through" if state.through != story.leader else " to go through"
    other = next((text for text in angles if text != angle), angle)
    return f"{scoreline}: {angle}", plain, f"{other} as it ends {score}"


def _angles(story: Story, roll: Roll, side: Side, team: str, rival: str) -> list[str]:
    def surname(name: str) -> str:
        return roll.short.get(name, name)

    event = story.decisive.event if story.decisive else None
    hero = surname(event.player) if event and event.player and not event.own_goal else None
    star, goals = (story.scorers(side).most_common(1) or [("", 0)])[0]
    rival = _short_handed(story, opponent(side), rival, roll.women)
    if not story.leader:
        if not event:
            return [f"{team} and {rival} cancel each other out", f"No way through for {team} or {rival}"]
        if story.decided_late and hero:
            return [f"Late {hero} goal rescues {team}", f"{hero} strikes late to deny {rival}"]
        return [f"{hero} levels for {team}", f"{hero} denies {rival}"] if hero else [f"{team} peg back {rival}"]
    behind = story.worst_deficit(side) > 0
    if goals >= 3:
        feat = "hat-trick" if goals == 3 else f"{number(goals)}-goal haul"
        return [f"{surname(star)} {feat} sinks {rival}", f"{possessive(surname(star))} {feat} inspires {team}"]
    if story.decided_late and hero:
        return [
            f"Late {hero} winner {'completes comeback' if behind else 'settles it'}",
            f"{hero} strikes late for {team}",
        ]
    if story.state.extra_time and hero and event and event.phase == "extra_time":
        return [f"{hero} settles it in extra time", f"{team} outlast {rival}"]
    if behind:
        return [f"{team} fight back to beat {rival}", f"{team} come from behind against {rival}"]
    if story.margin >= _ROUT:
        return [f"{team} rout {rival}", f"{team} run riot against {rival}"]
    if goals == 2:
        return [f"{surname(star)} double sees off {rival}", f"{surname(star)} scores twice for {team}"]
    if hero and story.margin == 1:
        return [f"{hero} goal sinks {rival}", f"{hero} makes the difference for {team}"]
    return [f"{team} see off {rival}", f"{hero} on target for {team}" if hero else f"{team} too strong for {rival}"]
