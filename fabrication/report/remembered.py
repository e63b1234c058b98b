"""Lets the preview make its page again without drawing what has not changed."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

Source = TypeVar("Source")
Result = TypeVar("Result")
Rest = ParamSpec("Rest")


def remembered(
    draw: Callable[Concatenate[Source, Rest], Result],
) -> Callable[Concatenate[Source, Rest], Result]:
    """Keeps each result for as long as its source lasts. A result must not refer to its source.

    Any other arguments must follow from the source.
    """
    results: WeakKeyDictionary[Source, Result] = WeakKeyDictionary()

    @wraps(draw)
    def recall(source: Source, /, *rest: Rest.args, **named: Rest.kwargs) -> Result:
        if (result := results.get(source)) is None:
            result = results[source] = draw(source, *rest, **named)
        return result

    return recall
