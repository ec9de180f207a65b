import asyncio
from collections.abc import Awaitable, Callable

import pytest
from conftest import AssertGone, Eventually, Mock

import qirkat
from qirkat import AsyncEngine, Board, Limit

CHAIN = "5/3b1/5/1b3/w4 w"


def run(scenario: Callable[[AsyncEngine], Awaitable[None]]) -> int:
    async def main() -> int:
        async with AsyncEngine.open(
            game="surakarta", options={"Hash": 1, "BuiltInKnowledge": False}, timeout=60
        ) as engine:
            await scenario(engine)
        return engine.pid

    return asyncio.run(main())


def test_calls_made_together_each_get_their_own_answer(assert_gone: AssertGone) -> None:
    async def scenario(engine: AsyncEngine) -> None:
        board, calls, legal = engine.board(), [], []
        for move in "a2a3", "f5f4", "a3b3":
            board.push(move)
            calls.append(engine.analyse(board, Limit(depth=1), multipv=100))
            legal.append(board.legal_moves)
        _, _, *answers = await asyncio.gather(engine.new_game(), engine.configure({"Hash": 2}), *calls)
        assert [sorted(line.pv[0] for line in lines) for lines in answers] == legal

    assert_gone(run(scenario))


def test_an_analysis_streams_and_survives_a_cancelled_wait() -> None:
    async def scenario(engine: AsyncEngine) -> None:
        async with engine.analysis(engine.board(), multipv=2) as analysis:
            async for info in analysis:
                if info.depth >= 3:
                    break
            with pytest.raises(asyncio.TimeoutError):
                await asyncio.wait_for(analysis.wait(), 0.1)
        assert (await analysis.wait()).move == analysis.info.pv[0]
        assert len(analysis.multipv) == 2

    run(scenario)


@pytest.mark.parametrize("delay", [0, 0.001, 0.2])
def test_cancelling_a_call_stops_its_search_and_keeps_the_engine(delay: float) -> None:
    async def scenario(engine: AsyncEngine) -> None:
        await engine.new_game()
        pid = engine.pid
        with pytest.raises(asyncio.TimeoutError):
            await asyncio.wait_for(engine.play(engine.board(), Limit(time=3600)), delay)
        assert (await engine.play(Board(CHAIN), Limit(depth=1))).move == "a1c3e5"
        assert engine.pid == pid

    run(scenario)


def test_closing_ends_a_call_under_way(mock: Mock, eventually: Eventually) -> None:
    async def main() -> None:
        engine = await AsyncEngine.open(mock.command("frozen"), timeout=60)
        call = asyncio.create_task(engine.play(Board(), Limit(depth=1)))
        await asyncio.to_thread(eventually, lambda: mock.heard("go"))
        await engine.close()
        with pytest.raises(qirkat.EngineDiedError):
            await call

    asyncio.run(main())


def test_a_cancelled_opening_leaves_no_process(mock: Mock, eventually: Eventually, assert_gone: AssertGone) -> None:
    async def main() -> None:
        opening = asyncio.ensure_future(AsyncEngine.open(mock.command("mute"), timeout=60))
        await asyncio.to_thread(eventually, mock.pids)
        opening.cancel()

    asyncio.run(main())
    assert_gone(*mock.pids())
