import copy
import random
import subprocess
import sys

import numpy
import pytest
from pettingzoo.test import api_test, seed_test

import qirkat

GAMES = ["alquerque", "alquerque-alfonso", "alquerque-bell", "surakarta"]
SETUPS = [{"game": game} for game in GAMES] + [{"game": "alquerque-bell", "rules": {"Huffing": True}}]
END = 25 * 25 + 25


def number(name):
    return (int(name[1]) - 1) * 5 + "abcde".index(name[0])


def hop(name):
    return number(name[:2]) * 25 + number(name[2:])


def legal(env):
    return list(numpy.flatnonzero(env.observe(env.agent_selection)["action_mask"]))


def marked(env, agent, plane):
    ranks, files = numpy.nonzero(env.observe(agent)["observation"][..., plane])
    return sorted(f"{'abcde'[file]}{rank + 1}" for rank, file in zip(ranks, files, strict=True))


def started(fen, **keywords):
    env = qirkat.env(**keywords)
    env.reset(options={"fen": fen})
    return env


# PettingZoo warns of every observation with a mask, except in its own games, which it knows by name.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array", "ignore:Observation space for each agent")
@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_pettingzoos_own_tests_pass(setup):
    api_test(qirkat.env(**setup), num_cycles=300)
    seed_test(lambda: qirkat.env(**setup), num_cycles=300)


def moves_reached(env, played):
    if len(env.board.moves) > played:
        return {env.board.moves[-1]}
    reached = set()
    for action in legal(env):
        twin = copy.deepcopy(env, {id(spaces): spaces for spaces in (env.action_spaces, env.observation_spaces)})
        twin.step(action)
        reached |= moves_reached(twin, played)
    return reached


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_the_actions_reach_exactly_the_legal_moves(setup):
    env, chance = qirkat.env(**setup), random.Random(1)
    while not env.board.is_over() and (played := len(env.board.moves)) < 30:
        assert sorted(moves_reached(env, played)) == env.board.legal_moves
        while len(env.board.moves) == played:
            env.step(chance.choice(legal(env)))


def test_a_chain_goes_a_jump_at_a_time_and_the_winner_gets_one():
    env = started("5/3b1/5/1b3/w4 w")
    env.step(hop("a1c3"))
    assert (env.agent_selection, legal(env), env.board.moves) == ("player_0", [hop("c3e5")], [])
    assert [marked(env, "player_0", plane) for plane in (0, 1, 8, 9, 10)] == [["c3"], ["d4"], ["a1"], ["c3"], ["b2"]]
    assert (marked(env, "player_1", 0), env.observe("player_1")["action_mask"].any()) == (["d4"], False)
    env.step(hop("c3e5"))
    assert (env.rewards, all(env.terminations.values())) == ({"player_0": 1, "player_1": -1}, True)


def test_a_chain_that_is_stopped_early_can_be_huffed():
    env = started("b4/3b1/5/1b3/w3w w", rules={"Huffing": True})
    env.step(hop("a1c3"))
    assert legal(env) == [hop("c3e5"), END]
    env.step(END)
    assert marked(env, "player_1", 6) == ["c3"]
    env.step(25 * 25 + number("c3"))
    assert (env.agent_selection, marked(env, "player_1", 7), marked(env, "player_1", 1)) == ("player_1", ["c3"], ["e1"])


def test_bars_the_quiet_counter_and_repetitions_are_seen():
    env = started("b4/5/5/1w3/5 b 3 12 b2a2", game="alquerque-alfonso", rules={"QuietLimit": 12})
    assert [marked(env, "player_1", plane) for plane in range(11, 19)] == [[]] * 6 + [["b2"], []]
    assert list(env.observe("player_1")["observation"][0, 0, 2:6]) == [1, 1, 0.25, 0]
    env = started("4b/5/5/5/w4 w")
    for move in "a1a2", "e5e4", "a2a1", "e4e5":
        env.step(hop(move))
    assert env.observe("player_0")["observation"][0, 0, 5] == 0.5


def test_bad_input_changes_nothing():
    env = qirkat.env(render_mode="ansi")
    for action in hop("a1a2"), END, -1, 10**99, None, hop("c2c3") + 0.9, str(hop("c2c3")):
        with pytest.raises(qirkat.IllegalMoveError, match="not in the mask"):
            env.step(action)
    with pytest.raises(qirkat.GameOverError):
        env.reset(options={"fen": "5/5/5/5/w4 b"})
    with pytest.raises(qirkat.OptionError, match="unknown option 'position'"):
        env.reset(options={"position": "5/3b1/5/1b3/w4 w"})
    assert env.render() == str(qirkat.Board())


def test_the_option_fen_may_be_in_any_case():
    env = qirkat.env()
    env.reset(options={"FEN": "5/3b1/5/1b3/w4 w"})
    assert env.board.legal_moves == ["a1c3e5"]


def test_the_package_works_without_the_extra():
    source = "import sys; sys.modules['numpy'] = None; import qirkat; print(qirkat.Board().legal_moves); qirkat.env()"
    done = subprocess.run([sys.executable, "-c", source], capture_output=True, text=True)
    assert "c2c3" in done.stdout and "install qirkat with the extra [rl]" in done.stderr
