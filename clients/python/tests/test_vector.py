"""The batch, held against the single environment."""

import gymnasium
import numpy
import pytest
from test_environment import SETUPS, hop

import qirkat

CHAIN = "5/3b1/5/1b3/w4 w"


def random_actions(observations, chance):
    return (observations["action_mask"] * (1 + chance.random(observations["action_mask"].shape))).argmax(axis=1)


def assert_same(batched, single):
    assert batched.keys() == single.keys()
    assert all(
        numpy.array_equal(batched[key], single[key]) and batched[key].dtype == single[key].dtype for key in single
    )


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("setup", [*SETUPS, {"rules": {"Huffing": True}}], ids=str)
def test_random_games_go_as_in_the_single_environment(setup, threads):
    batch, singles = qirkat.vector_env(4, threads=threads, **setup), [qirkat.env(**setup) for _ in range(4)]
    (observations, info), chance, games = batch.reset(), numpy.random.default_rng(threads), 0
    while games < 8:
        assert observations in batch.observation_space
        for index, env in enumerate(singles):
            assert_same({key: array[index] for key, array in observations.items()}, env.observe(env.agent_selection))
            assert f"player_{info['player'][index]}" == env.agent_selection
        actions = random_actions(observations, chance)
        observations, rewards, terminated, truncated, info = batch.step(actions)
        for index, env in enumerate(singles):
            actor = env.agent_selection
            env.step(actions[index])
            assert (rewards[index], terminated[index]) == (env.rewards[actor], env.terminations[actor])
            if terminated[index]:
                assert_same(info["final_obs"][index], env.observe(env.agent_selection))
                env.reset()
                games += 1
        assert not truncated.any() and batch.board(-1) == singles[-1].board


def test_a_third_repetition_ends_a_game():
    batch, seen = qirkat.vector_env(1), []
    batch.reset(options={"fen": "4b/5/5/5/w4 w"})
    for move in ["a1a2", "e5e4", "a2a1", "e4e5"] * 4:
        observations, _, terminated, _, _ = batch.step([hop(move)])
        seen.append((observations["observation"][0, 0, 0, 5], terminated[0]))
    assert seen == ([(0, False)] * 3 + [(0.5, False)] * 4 + [(0, True)]) * 2


def test_the_movers_view_is_that_of_the_board():
    batch, chance = qirkat.vector_env(1, game="alquerque-alfonso", mover_view=True), numpy.random.default_rng(0)
    (observations, _), board = batch.reset(), qirkat.Board(game="alquerque-alfonso")
    while not board.is_over():
        view = board.mover_view()
        assert numpy.array_equal(observations["observation"][0], view.observation(board.observation()))
        assert numpy.array_equal(observations["action_mask"][0], view.policy(board.action_mask()))
        actions = random_actions(observations, chance)
        board.push_action(view.inverse.action(actions[0]))
        observations = batch.step(actions)[0]


def against_qirkat(seed, **keywords):
    """The learner's rewards in its first games as a random player, and the sides that it had."""
    batch, chance = qirkat.vector_env(4, rules={"QuietLimit": 30}, **keywords), numpy.random.default_rng(0)
    (observations, info), results, sides = batch.reset(seed=seed), [], []
    while len(results) < 12:
        assert (observations["observation"][:, 0, 0, 2:4] == [[player, 1] for player in info["player"]]).all()
        sides.append(list(info["player"]))
        observations, rewards, terminated, _, info = batch.step(random_actions(observations, chance))
        results += list(rewards[terminated])
    return results, sides


def test_qirkat_takes_the_other_side_and_its_seed_decides_the_games():
    results, sides = against_qirkat(1, level=5)
    assert sum(results) < -6 and sides[0] == [0, 1, 0, 1] and {row[0] for row in sides} == {0, 1}
    assert against_qirkat(1, level=5, threads=3) == (results, sides) != against_qirkat(2, level=5)
    assert {side for row in against_qirkat(1, level=-1, side="black")[1] for side in row} == {1}


def test_next_step_mode_shows_the_end_and_then_ignores_an_action():
    batch = qirkat.vector_env(2, autoreset_mode=gymnasium.vector.AutoresetMode.NEXT_STEP)
    batch.reset(options={"fen": ["5/5/5/1b3/w4 w", CHAIN]})
    observations, rewards, terminated, _, _ = batch.step([hop("a1c3")] * 2)
    assert (list(rewards), list(terminated), list(observations["action_mask"].sum(axis=1))) == ([1, 0], [1, 0], [0, 1])
    _, rewards, terminated, _, _ = batch.step([0, hop("c3e5")])
    assert (list(rewards), list(terminated), batch.board(0).moves) == ([0, 1], [0, 1], [])


def test_gymnasiums_own_wrappers_and_sampling_work():
    batch = gymnasium.wrappers.vector.DictInfoToList(
        gymnasium.wrappers.vector.RecordEpisodeStatistics(qirkat.vector_env(2))
    )
    observations, _ = batch.reset(options={"fen": CHAIN})
    for _ in range(2):
        observations, _, _, _, infos = batch.step(batch.action_space.sample(tuple(observations["action_mask"])))
    assert [(info["episode"]["r"], info["episode"]["l"]) for info in infos] == [(1, 2)] * 2


def test_bad_input_changes_no_game():
    batch, step = qirkat.vector_env(2), hop("c2c3")
    with pytest.raises(qirkat.GameOverError, match="reset"):
        batch.step([step, step])
    batch.reset()
    for actions in [step, 0], [step, -1], [step, 65536 + step], [step], [step + 0.9, step], None:
        with pytest.raises(qirkat.IllegalMoveError):
            batch.step(actions)
    for options in {"reset_mask": numpy.ones(2, bool)}, {"fen": [CHAIN]}, {"fen": "5/5/5/5/w4 b"}, {"fen": "5"}:
        with pytest.raises(ValueError):
            batch.reset(options=options)
    assert batch.board(0) == batch.board(1) == qirkat.Board()
    for keywords in {"count": 0}, {"level": 21}, {"side": "white"}, {"threads": 1.5}, {"autoreset_mode": "Disabled"}:
        with pytest.raises(ValueError, match=next(iter(keywords))):
            qirkat.vector_env(**{"count": 1, **keywords})
    with pytest.raises(qirkat.GameOverError, match="before the first action"):
        qirkat.vector_env(1, level=0, side="black").reset(options={"fen": CHAIN})
