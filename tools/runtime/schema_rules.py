"""Checking a call against the rules of its tool's JSON Schema that the model was told only in words.

LangChain checks a pydantic schema, and never a JSON one. Types are left to the tool, which may take "5" for 5.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from langchain_core.tools import ToolException

Json = dict[str, Any]

_RULES = ("enum", "const", "pattern", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "uniqueItems", "not")
_CHOICES = ("anyOf", "oneOf")
_LONGEST_PROBLEM = 300


def checker(schema: Json) -> Callable[[Json], None]:
    """The function raises ToolException."""
    # These are slow to import, and most graphs have no such tool.
    from jsonschema.exceptions import UnknownType
    from referencing.exceptions import Unresolvable

    from tools.runtime.schema_errors import errors_in

    def check(arguments: Json) -> None:
        given = {name: value for name, value in arguments.items() if value is not None}  # Null means left out.
        with suppress(Unresolvable, UnknownType, re.error, TypeError, AttributeError):  # The schema is at fault.
            refuse_if_any(filter(_breaks_a_rule, errors_in(given, schema)))

    return check


def refuse_if_any(errors: Iterable[Any]) -> None:
    """Raises ToolException with the one of a validator's errors that best tells the model what to fix."""
    from jsonschema.exceptions import best_match

    if problem := best_match(errors):
        where = ".".join(map(str, problem.absolute_path)) or "the arguments"
        raise ToolException(f"nothing was sent. Fix {where}: {problem.message[:_LONGEST_PROBLEM]}")


def _breaks_a_rule(error: Any) -> bool:
    if error.validator not in _CHOICES:
        return error.validator in _RULES
    # With no context, several choices matched, as they may in a schema that was cut down.
    at_the_top = not error.absolute_path
    return any(_breaks_a_rule(each) or (at_the_top and each.validator == "required") for each in error.context)
