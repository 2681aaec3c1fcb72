"""jsonschema's validator, for schemas that refer to each other.

By itself it follows a reference once for each path to it, and round a circle until the stack ends. Here a value is
checked against a reference once, and what cannot be decided is let through.
"""

from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators
from referencing import Registry

from tools.runtime.schema_graph import Json

_MOST_OPEN_REFERENCES = 60
_STANDARD = Draft202012Validator.VALIDATORS

_Visit = tuple[str, int]
"""A reference, and the id of a value."""


@dataclass
class _Check:
    open: set[_Visit] = field(default_factory=set)
    first_errors: dict[_Visit, ValidationError | None] = field(default_factory=dict)
    is_exact: bool = True


_check: ContextVar[_Check] = ContextVar("schema_check")


def errors_in(value: Any, schema: Json) -> list[ValidationError]:
    token = _check.set(_Check())
    try:
        return list(_Validator(schema, registry=Registry()).iter_errors(value))  # An empty registry fetches no $ref.
    finally:
        _check.reset(token)


def _reference(validator: Any, reference: str, value: Any, schema: Json) -> Iterator[ValidationError]:
    check, visit = _check.get(), (reference, id(value))
    if visit in check.first_errors:
        if error := check.first_errors[visit]:
            yield _without_causes(error)
    elif visit in check.open or len(check.open) == _MOST_OPEN_REFERENCES:
        check.is_exact = False
    else:
        check.open.add(visit)
        errors = list(_STANDARD["$ref"](validator, reference, value, schema))
        check.open.remove(visit)
        check.first_errors[visit] = _without_causes(errors[0]) if errors else None
        yield from errors


def _not(validator: Any, forbidden: Any, value: Any, schema: Json) -> Iterator[ValidationError]:
    errors = list(_STANDARD["not"](validator, forbidden, value, schema))
    if _check.get().is_exact:  # Otherwise it may have matched only because it was let through.
        yield from errors


def _without_causes(error: ValidationError) -> ValidationError:
    """A copy, because jsonschema lengthens an error's path as it passes it up."""
    return ValidationError(
        error.message,
        validator=error.validator,
        path=error.path,
        instance=error.instance,
        schema=error.schema,
    )


_Validator = validators.extend(Draft202012Validator, {"$ref": _reference, "not": _not})  # type: ignore[no-untyped-call]
