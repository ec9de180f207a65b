"""Plays a game between two engines of the shared library that the argument names, through ctypes alone."""

import ctypes
import sys

library = ctypes.CDLL(sys.argv[1])
library.qirkat_open.restype = ctypes.c_void_p
library.qirkat_send.argtypes = [ctypes.c_void_p, ctypes.c_char_p]
library.qirkat_receive.argtypes = [ctypes.c_void_p, ctypes.c_char_p, ctypes.c_size_t, ctypes.c_int]
library.qirkat_close.argtypes = [ctypes.c_void_p]
TOO_SMALL = -2


def receive(engine, size=8):
    line = ctypes.create_string_buffer(size)
    length = library.qirkat_receive(engine, line, size, 60_000)
    if length == TOO_SMALL:
        return receive(engine, 2 * size)
    assert length == len(line.value) > 0
    return line.value.decode().split()


def ask(engine, command, reply):
    assert library.qirkat_send(engine, command.encode()) == 0
    while (words := receive(engine))[0] != reply:
        pass
    return words[1]


engines, moves = [library.qirkat_open(), library.qirkat_open()], []
assert ask(engines[1], "setoption name Skill Level value 0\nquery option Skill Level", "response") == "0"
while True:
    mover = engines[len(moves) % 2]
    result = ask(mover, f"position startpos moves {' '.join(moves)}\nquery result", "response")
    if result != "none":
        break
    moves.append(ask(mover, "go depth 8", "bestmove"))
assert result == "p1win", moves
for engine in engines:
    library.qirkat_close(engine)
