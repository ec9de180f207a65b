"""A board's actions, arrays, hash and symmetries."""

import pickle
import random

import numpy
import pytest
from test_environment import END, SETUPS, hop

from qirkat import Board, IllegalMoveError, Side, Symmetry


def random_game(setup, actions=80):
    board, chance = Board(**setup), random.Random(2)
    for _ in range(actions):
        yield board
        if not board.is_over():
            board.push_action(chance.choice(board.legal_actions))


@pytest.mark.parametrize("setup", [*SETUPS, {"game": "alquerque-alfonso", "rules": {"Huffing": True}}], ids=str)
def test_the_image_of_a_game_has_the_images_of_its_arrays_actions_and_moves(setup):
    for board in random_game(setup, 50):
        for symmetry in [*board.symmetries(), board.mover_view()]:
            image = board.transformed(symmetry)
            assert numpy.array_equal(image.observation(), symmetry.observation(board.observation()))
            assert numpy.array_equal(image.action_mask(), symmetry.policy(board.action_mask()))
            assert image.legal_actions == sorted(map(symmetry.action, board.legal_actions))
            assert image.transformed(symmetry.inverse).hash() == board.hash()
        assert image.turn is Side.WHITE
        assert sorted(image._canonical_move(symmetry.move(move)) for move in board.legal_moves) == image.legal_moves


def test_only_what_the_rules_cannot_tell_apart_is_a_symmetry():
    setups = {}, {"game": "surakarta"}, {"game": "alquerque-bell"}, {"rules": {"NoReturn": "sideways"}}
    assert [len(Board(**setup).symmetries()) for setup in setups] == [8, 8, 2, 4]
    for foreign in Symmetry(5, 2), Symmetry(6, 1):
        with pytest.raises(ValueError, match="no symmetry"):
            Board(game="alquerque-bell").transformed(foreign)
    with pytest.raises(ValueError, match="shape"):
        Symmetry(5, 1).policy(numpy.zeros(1333))


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_moves_turn_into_actions_and_back(setup):
    for board in random_game(setup):
        if not board.is_over():
            whole = Board(board.fen(), **setup)
            assert [
                whole.actions_to_move(whole.move_to_actions(move)) for move in whole.legal_moves
            ] == whole.legal_moves
        assert board.legal_actions == list(numpy.flatnonzero(board.action_mask()))


def test_a_move_that_is_begun_is_copied_hashed_and_dropped():
    board = Board("b4/3b1/5/1b3/w3w w", rules={"Huffing": True})
    before = board.copy()
    assert (board.move_to_actions("a1c3"), board.push_action(hop("a1c3"))) == ([hop("a1c3"), END], None)
    assert (board.fen(), board.move_to_actions("a1e5")) == (before.fen(), [hop("c3e5")])
    assert board == board.copy() == pickle.loads(pickle.dumps(board)) != before and board.hash() != before.hash()
    for actions in [], [END, hop("a5a4")], [hop("e1e2")]:
        with pytest.raises(IllegalMoveError):
            board.actions_to_move(actions)
    with pytest.raises(IllegalMoveError, match="does not go on"):
        board.move_to_actions("e1e2")
    board.push("e1e2")
    assert (board.pop(), board) == ("e1e2", before)


def test_the_hash_is_of_the_position_alone():
    one, other = (Board(game="surakarta", moves=moves.split()) for moves in ("a2a3 a5a4 f2f3", "f2f3 a5a4 a2a3"))
    assert one.hash() == other.hash() == Board(one.fen().rsplit(" ", 2)[0], game="surakarta").hash()
    fens = "b4/5/5/1w3/5 b", "w4/5/5/1b3/5 w", "b4/5/5/1w3/5 w", "b4/5/5/1w3/5 b 0 1 b2a2"
    assert len({Board(fen, game="alquerque-alfonso").hash() for fen in fens}) == 4
