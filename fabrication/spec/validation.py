"""Validates data against a Section, and words each fault as a problem with its place."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from fabrication.problems import BadInput, BadValue, Problem, suggest
from fabrication.spec.places import Places

Model = TypeVar("Model", bound=BaseModel)
Location = tuple[str | int, ...]

_WRONG_TYPES = {
    "int": BadValue("is not a whole number", "Write one without quotes or a point, such as 8."),
    "float": BadValue("is not a number", "Write one without a unit or quotes, such as 2.5."),
    "finite": BadValue("is not a finite number", "Write one such as 2.5."),
    "bool": BadValue("is neither true nor false", "Write true or false."),
    "string": BadValue("is not the text that this key takes", "Write it in quotes."),
    "dict": BadValue("is not a table", "Write its name in [brackets], with its keys on the lines below."),
    "list": BadValue("is not a list", 'Write it in brackets, as in ["a", "b"].'),
}
_WRONG_TYPES |= {"model": _WRONG_TYPES["dict"], "tuple": _WRONG_TYPES["list"]}
_LIMITS = {"ge": "at least", "gt": "more than", "le": "at most", "lt": "less than"}


def validate(
    model: type[Model],
    data: Mapping[str, Any],
    places: Places,
    *,
    folder: Path,
    units: str | None = None,
    prefix: Sequence[str | int] = (),
) -> Model:
    """Raises BadInput with every fault. `prefix` is the key at which the data stands in its file."""
    try:
        return model.model_validate(data, context={"units": units, "folder": folder})
    except ValidationError as failure:
        errors = failure.errors(include_url=False)
    misspelt = {
        (*error["loc"][:-1], nearest)
        for error in errors
        if error["type"] == "extra_forbidden"
        for nearest in get_close_matches(str(error["loc"][-1]).lower(), _keys(model, error["loc"][:-1]), 1)
    }
    # Each branch of a union fails on its own. One problem for a key is enough, and ours read best.
    problems: dict[Location, Problem] = {}
    for error in errors:
        if error["type"] == "missing" and error["loc"] in misspelt:
            continue
        path = (*prefix, *_written_path(error, data))
        if path not in problems or error["type"] == "value_error":
            problems[path] = _problem(error, model, path, places)
    inner = {path[:end] for path in problems for end in range(len(path))}
    raise BadInput(*(problem for path, problem in problems.items() if path not in inner))


def _problem(error: ErrorDetails, model: type[BaseModel], path: Location, places: Places) -> Problem:
    where = places.of(path)
    name = "".join(f"[{word + 1}]" if isinstance(word, int) else f".{word}" for word in path).lstrip(".")
    if error["type"] == "extra_forbidden":
        return Problem(
            where, f"{name} is not a known key.", suggest(str(path[-1]), _keys(model, error["loc"][:-1]))
        )
    if error["type"] == "missing":
        fields = [owner.model_fields.get(str(path[-1])) for owner in _models_at(model, error["loc"][:-1])]
        doc = next((field.description for field in fields if field and field.description), "")
        return Problem(where, f"{name} is missing.", f"Add it. {doc}".strip())
    fault = _fault(error)
    if isinstance(error["input"], dict | BaseModel):
        return Problem(where, f"{name or 'The file'} {fault.fault}.", fault.remedy)
    return fault.at(where, name, error["input"])


def _fault(error: ErrorDetails) -> BadValue:
    kind, context = error["type"], error.get("ctx", {})
    if isinstance(context.get("error"), BadValue):
        return context["error"]
    if kind in ("literal_error", "enum", "union_tag_invalid"):
        expected = context.get("expected") or context["expected_tags"]
        choices = [text or number for text, number in re.findall(r"'([^']*)'|(\d+)", expected)]
        return BadValue(
            "is not one of the choices", suggest(str(context.get("tag", error["input"])), choices)
        )
    for bound, words in _LIMITS.items():
        if bound in context:
            return BadValue("is out of range", f"Give {words} {context[bound]:g}.")
    message = error["msg"].removeprefix("Value error, ").rstrip(".")
    return _WRONG_TYPES.get(kind.partition("_")[0], BadValue("cannot be used", f"{message}."))


def _written_path(error: ErrorDetails, data: Any) -> Location:
    """The error's location, less the names that pydantic gives to the branches of a union."""
    path: list[str | int] = []
    for index, word in enumerate(error["loc"]):
        if (isinstance(data, Mapping) and word in data) or (
            isinstance(data, list | tuple) and isinstance(word, int) and word < len(data)
        ):
            data = data[word]  # type: ignore[index]
            path.append(word)
        elif index == len(error["loc"]) - 1 and isinstance(data, Mapping) and str(word).isidentifier():
            is_absent_key = error["type"] == "missing" or error["input"] is not data
            path += [word] if is_absent_key else []
    return tuple(path)


def _keys(model: type[BaseModel], location: Location) -> list[str]:
    owners = _models_at(model, location)
    return list({field.alias or name: 0 for owner in owners for name, field in owner.model_fields.items()})


def _models_at(model: type[BaseModel], location: Location) -> list[type[BaseModel]]:
    """The Sections that may stand at a location. A word that is no key is an index, a name or a branch."""
    models, skip = [model], 0
    for word in location:
        if skip:
            skip -= 1
            continue
        found = [
            pair
            for owner in models
            for name, field in owner.model_fields.items()
            if word in (name, field.alias)
            for pair in _models_in(field.annotation, 0)
        ]
        if found:
            models, skip = [inner for inner, _ in found], min(depth for _, depth in found)
        else:
            models = [owner for owner in models if _is_branch(owner, word)] or models
    return models


def _is_branch(model: type[BaseModel], word: str | int) -> bool:
    tags = (get_args(field.annotation) for field in model.model_fields.values())
    return model.__name__.lower() == str(word).lower() or (word,) in tags


def _models_in(annotation: Any, depth: int) -> Iterator[tuple[type[BaseModel], int]]:
    """Each Section in a type, and the number of tables and lists around it."""
    if get_origin(annotation) is None and isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation, depth
    for argument in get_args(annotation):
        yield from _models_in(argument, depth + 1 if get_origin(annotation) in (dict, list, tuple) else depth)
