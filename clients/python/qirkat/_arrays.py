"""NumPy, which only those who ask for arrays need."""

from functools import cache
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from numpy.typing import NDArray

Array: TypeAlias = "NDArray[Any]"


def needs_extra(error: ModuleNotFoundError) -> ModuleNotFoundError:
    return ModuleNotFoundError(f"{error}; install qirkat with the extra [rl]", name=error.name)


@cache
def numpy() -> Any:
    try:
        import numpy
    except ModuleNotFoundError as error:
        raise needs_extra(error) from None
    return numpy
