import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade.games.fighter.art.scene import JUMP_CUE_TICKS
from arcade.games.fighter.cast import CAST
from arcade.games.fighter.rules import attacks
from arcade.games.fighter.rules.attacks import FULL_METER, HEALTH, Action
from arcade.games.fighter.rules.bots import ACTIONS, DIFFICULTIES, EASY, HARD, NORMAL, SHORTEST_TELEGRAPH, Bot
from arcade.games.fighter.rules.sparring import Punisher, Showman, flailer, play_out, repeater, win_rate
from arcade.games.fighter.rules.state import WALL_CM, Build, Happening, Intent, Match, Phase, State, line_up
from arcade.games.fighter.rules.tally import Tally
from arcade.games.fighter.rules.tape import Tape
from arcade.games.fighter.rules.tick import IDLE, step

STYLES = [who.style for who in CAST]
JAB, CROSS, LOW, ROUNDHOUSE, SPECIAL, JUMP = (Intent(action=action) for action in Action)
BLOCK, DUCK, LEAN, LOW_BLOCK = Intent(block=True), Intent(duck=True), Intent(lean=True), Intent(duck=True, block=True)
intents = st.builds(
    Intent, st.integers(-1, 1), st.booleans(), st.booleans(), st.booleans(), st.sampled_from([None, *Action])
)
scripts = st.lists(st.tuples(intents, intents, st.integers(1, 25)), max_size=40)


def facing_off(gap_cm=110, meter=0):
    match = Match(line_up(Build(), Build()), phase=Phase.FIGHT)
    for me in match.fighters:
        me.x, me.meter = -me.facing * gap_cm / 2, meter
    return match


def run(match, left, right=IDLE, ticks=60):
    """Each side holds one intent, or gives intents at the ticks of a dict. What happened."""
    seen = []
    for tick in range(ticks):
        step(match, [it.get(tick, IDLE) if isinstance(it, dict) else it for it in (left, right)])
        seen += [event.what for event in match.events]
    return seen


@pytest.mark.parametrize(
    ("attack", "defence", "outcome"),
    [
        (JAB, IDLE, Happening.HIT),
        (JAB, BLOCK, Happening.BLOCKED),
        (JAB, DUCK, None),
        (CROSS, LEAN, None),
        (ROUNDHOUSE, DUCK, Happening.HIT),
        (ROUNDHOUSE, LOW_BLOCK, Happening.BLOCKED),
        (LOW, BLOCK, Happening.HIT),
        (LOW, LOW_BLOCK, Happening.BLOCKED),
    ],
)
def test_high_and_low(attack, defence, outcome):
    assert run(facing_off(), {0: attack}, defence) == [Happening.SWING, *filter(None, [outcome])]


@pytest.mark.parametrize(("defence", "outcome"), [(LOW_BLOCK, Happening.HIT), (BLOCK, Happening.BLOCKED)])
def test_a_dive_kick_is_blocked_standing(defence, outcome):
    assert outcome in run(facing_off(), {0: JUMP, 30: ROUNDHOUSE}, defence)


@pytest.mark.parametrize("reaction_ticks", [2, 15, 28])
def test_jumping_on_the_cue_clears_a_low_kick(reaction_ticks):
    telegraph = EASY.telegraph_ticks
    cue = telegraph + attacks.LOW_KICK.startup - JUMP_CUE_TICKS
    seen = run(
        facing_off(), {cue + reaction_ticks: JUMP}, {0: Intent(action=LOW.action, telegraph_ticks=telegraph)}, 90
    )
    assert Happening.SWING in seen
    assert Happening.HIT not in seen


def test_a_hit_freezes_the_fight_and_then_pushes_back():
    match = facing_off()
    run(match, {0: CROSS}, ticks=attacks.CROSS.startup + 1)
    target, clock = match.fighters[1], match.clock_ticks
    x = target.x
    run(match, IDLE, ticks=attacks.CROSS.hitstop)
    assert (target.health, target.x, match.clock_ticks) == (HEALTH - attacks.CROSS.damage, x, clock)
    run(match, IDLE)
    assert target.x == pytest.approx(x + attacks.CROSS.pushback_cm)


def test_a_counter_hit_hurts_more():
    match = facing_off()
    assert Happening.COUNTER in run(match, {0: JAB}, {0: ROUNDHOUSE})
    assert [me.health for me in match.fighters] == [HEALTH, HEALTH - 44]


def test_moves_given_during_hitstop_make_a_combo_that_cannot_be_blocked():
    match, tally = facing_off(), Tally(0)
    for tick in range(80):
        step(match, [{0: JAB, 6: CROSS, 18: ROUNDHOUSE}.get(tick, IDLE), BLOCK if tick > 5 else IDLE])
        tally.count(match)
    assert (tally.hits, tally.best_combo) == (3, 3)


def test_a_trade_can_knock_both_out():
    match = facing_off()
    for me in match.fighters:
        me.health = 10
    assert Happening.KNOCKOUT in run(match, {0: JAB}, {0: JAB})
    assert (match.round_winner, match.wins) == (None, (0, 0))


def test_a_blocked_attack_never_knocks_out():
    match = facing_off(meter=FULL_METER)
    match.fighters[1].health = 2
    assert Happening.BLOCKED in run(match, {0: SPECIAL}, BLOCK)
    assert match.fighters[1].health == 1


@pytest.mark.parametrize(("meter", "damage", "left"), [(34, 0, 34), (40, 100, 5), (FULL_METER, 250, 0)])
def test_the_meter_pays_for_a_projectile(meter, damage, left):
    match = facing_off(400, meter)
    run(match, {0: SPECIAL}, ticks=90)
    assert (HEALTH - match.fighters[1].health, match.fighters[0].meter) == (damage, left)


def test_projectiles_cancel():
    match = facing_off(400, 40)
    assert Happening.CLASH in run(match, {0: SPECIAL}, {0: SPECIAL}, 90)
    assert [me.health for me in match.fighters] == [HEALTH, HEALTH]


def test_the_clock_gives_the_round_to_the_healthier_and_two_rounds_take_the_match():
    match = facing_off()
    for number in (1, 2):
        assert (match.round, match.phase, match.winner) == (number, Phase.FIGHT, None)
        match.clock_ticks, match.fighters[0].health = 5, 900
        assert Happening.TIME_UP in run(match, IDLE, ticks=300)
    assert (match.phase, match.winner) == (Phase.MATCH_OVER, 1)


@given(scripts)
def test_any_input_keeps_the_fight_in_bounds_and_replays_exactly(script):
    tape, history = Tape(facing_off(meter=70)), []
    for left, right, ticks in script:
        for _ in range(ticks):
            tape.step((left, right))
            history.append(tape.match.snapshot())
            for me in tape.match.fighters:
                assert abs(me.x) <= WALL_CM and me.y >= 0 and 0 <= me.health <= HEALTH and 0 <= me.meter <= FULL_METER
    if history:
        assert list(tape.replay(len(history) - 149, len(history))) == history[-150:]


@given(scripts)
def test_neither_side_has_an_advantage(script):
    match, mirrored = facing_off(meter=70), facing_off(meter=70)
    for left, right, ticks in script:
        run(match, left, right, ticks)
        run(mirrored, *(Intent(-it.walk, it.duck, it.block, it.lean, it.action) for it in (right, left)), ticks)
    assert [me.health for me in match.fighters] == [me.health for me in mirrored.fighters[::-1]]


def test_a_match_follows_from_its_seed():
    first, again, other = (play_out(Punisher(), STYLES[1], NORMAL, seed) for seed in (4, 4, 5))
    assert first == again != other


@pytest.mark.parametrize("difficulty", DIFFICULTIES, ids=lambda it: it.name)
def test_no_bot_hits_a_free_player_without_warning(difficulty):
    for seed, style in enumerate(STYLES):
        bot, player = Bot(1, style, difficulty, seed), Showman(0, seed)
        match, warnings = Match(line_up(Build(), bot.build)), 0
        while match.round == 1:
            intent, (me, foe) = bot(match), match.fighters
            if intent.action not in (None, Action.JUMP) and me.state is State.FREE and not foe.airborne:
                assert intent.telegraph_ticks >= SHORTEST_TELEGRAPH
                warnings += 1
            step(match, (player(match), intent))
        assert warnings


def test_the_bots_fight_differently():
    habits = set()
    for style in STYLES:
        bot, match, thrown = Bot(1, style, NORMAL, 0), facing_off(), []
        for _ in range(3000):
            match.fighters[0].health, match.fighters[1].meter = HEALTH, 50
            step(match, (BLOCK, bot(match)))
            thrown += [event.attack.name for event in match.events if event.what is Happening.SWING]
        habits.add(frozenset(thrown))
    assert len(habits) >= 5


def test_blocking_and_punishing_beats_the_normal_bots():
    assert win_rate(lambda _: Punisher(reaction_ms=300), STYLES, NORMAL, 18) > 0.5


@pytest.mark.parametrize("attack", [it for it in ACTIONS if not it.meter_cost], ids=lambda it: it.name)
def test_repeating_one_attack_does_not(attack):
    assert win_rate(lambda _: repeater(attack), STYLES, NORMAL, 6) < 0.5


def test_a_beginner_beats_easy_bots_but_not_hard_ones():
    assert win_rate(flailer, STYLES, EASY, 6) > 0.5 > win_rate(flailer, STYLES, HARD, 6)
