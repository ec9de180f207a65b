"""A UCI engine with no `query`, which misbehaves as its first argument says and logs its input to its second."""

import os
import subprocess
import sys
import time

habit, log = sys.argv[1:3]
HANDSHAKE = """Mock 1.0, a banner
id name Mock
option name Style type combo default very bold var very bold var Timid
option name Book File type string default <empty>
option name Contempt type spin default 0 min -50 max 50
option name Mute type check default false
option name Pace type combo default default var default var any
option name Book type type combo var min var very bold default min
option name Motto type string default a var b min 3
uciok"""
ANSWERS = {
    "plain": "info depth 3 score mate 2 wdl 990 10 0 pv C2-C3 c4c2 nodes 7\ninfo string a score cp 9\nbestmove C2-C3",
    "bounded": "info score cp 12\ninfo score mate 9 upperbound\ninfo score cp y\nbestmove c2c3",
    "wordy": "info score cp 12 string score cp 1\ninfo nodes 9 string old score cp 900\nbestmove c2c3",
    "sloppy": "looking for a bestmove now\njoho info score cp 12\njoho bestmove c2c3",
    "warning": "info string warning: my book is torn\nbestmove c2c3",
    "scoreless": "info depth x score cp y\nbestmove c2c3",
    "illegal": "bestmove a1a5",
    "refusing": "info string error: not today\nbestmove 0000",
    "moveless": "bestmove (none)",
}


def go() -> None:
    if habit == "crashing":
        sys.exit("out of cheese")
    if habit == "orphaning":
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
        record(f"child {child.pid}\n")
        os._exit(3)
    if habit == "slow":
        time.sleep(0.5)
        print("info depth 1\nbestmove c2c3")
    if habit == "frozen":
        time.sleep(60)
    while habit in ("chattering", "endless-line"):
        sys.stdout.write("info depth 1 score cp 0\n" if habit == "chattering" else "x" * 65536)
    if habit == "noisy":
        sys.stderr.write("x" * 1_000_000)
        sys.stdout.buffer.write(b"\xff\xfe\r\n\r\n\tbestmove\tc2c3\r\n")
    print(ANSWERS.get(habit, ""))


def record(line: str) -> None:
    with open(log, "a") as file:
        file.write(line)


record(f"pid {os.getpid()}\n")
for line in sys.stdin:
    record(line)
    if habit == "mute":
        continue
    if line == "uci\n":
        sys.stdout.buffer.write(b"id author Andr\xe9\n" if habit == "sloppy" else b"")
        print(HANDSHAKE)
    elif line == "isready\n":
        print("readyok")
    elif line.startswith("setoption name Mute"):
        print("info string error: I will not")
    elif line.startswith("setoption name Contempt") and habit == "deaf":
        print("readyok", flush=True)
        time.sleep(60)
    elif line.startswith("go"):
        go()
    elif line == "quit\n" and habit != "clinging":
        break
    sys.stdout.flush()
