"""Lets the preview make its page again without drawing what has not changed."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

Source = TypeVar("Source")
Result = TypeVar("Result")


def remembered(draw: Callable[[Source], Result]) -> Callable[[Source], Result]:
    """Keeps each result for as long as its source lasts. A result must not refer to its source."""
    results: WeakKeyDictionary[Source, Result] = WeakKeyDictionary()

    @wraps(draw)
    def recall(source: Source) -> Result:
        if (result := results.get(source)) is None:
            result = results[source] = draw(source)
        return result

    return recall
