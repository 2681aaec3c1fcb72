"""Schemas with a `discriminator`: a pet that is a cat or a dog, by the value of one property."""

from collections import defaultdict
from typing import Any

from tools.runtime.schema_graph import CHOICES, Json, members, merged, parts, properties_of


class Variants:
    def __init__(self, spec: Json) -> None:
        self._spec = spec
        self._schemas = spec.get("definitions") or (spec.get("components") or {}).get("schemas") or {}
        self._widened: dict[int, Json] = {}
        self._heirs: dict[str, Json] = defaultdict(dict)
        for name, schema in self._schemas.items():
            for part in members(schema, "allOf") if isinstance(schema, dict) else ():
                if isinstance(part, dict) and isinstance(reference := part.get("$ref"), str):
                    self._heirs[_name_in(reference)][name] = schema
        self._names = {id(schema): name for name, schema in self._schemas.items()}

    def widened(self, schema: Json) -> Json:
        """With its variants' fields, unless it lists the variants as choices itself."""
        if "discriminator" not in schema or schema.keys() & CHOICES:
            return schema
        if id(schema) not in self._widened:
            self._widened[id(schema)] = schema | self.fields(schema)
        return self._widened[id(schema)]

    def fields(self, schema: Json) -> Json:
        """`properties` with those of every variant, if it has any. Models fill that in better than a choice."""
        discriminator = schema.get("discriminator")
        if not isinstance(discriminator, dict) or not isinstance(tag := discriminator.get("propertyName"), str):
            return {}
        if not (variants := self._by_tag(schema)):
            return {}
        common = self._properties(schema)
        forms: dict[str, dict[int, Any]] = defaultdict(dict)
        uses = []
        for value, variant in variants.items():
            own = {name: each for name, each in self._properties(variant).items() if name not in common}
            for name, each in own.items():
                forms[name][id(each)] = each
            uses.append(f"{value!r}, with {', '.join(own)}" if own else repr(value))
        properties = common | {name: _any_of(list(each.values())) for name, each in forms.items()}
        tag_schema = properties.get(tag) or {"type": "string"}
        note = f"{tag_schema.get('description') or ''} Selects the variant: {'; '.join(uses)}. Send only its fields."
        return {"properties": properties | {tag: tag_schema | {"description": note.strip()}}}

    def _properties(self, schema: Json) -> Json:
        return properties_of(merged(parts(self._spec, schema)))

    def _by_tag(self, schema: Json) -> Json:
        """A schema that inherits from this one, and that the mapping leaves out, goes by its own name."""
        mapped = {
            value: self._schemas.get(_name_in(str(target)))
            for value, target in (schema["discriminator"].get("mapping") or {}).items()
        }
        listed = set(map(id, mapped.values()))
        heirs = self._heirs.get(self._names.get(id(schema), ""), {})
        unlisted = {name: heir for name, heir in heirs.items() if id(heir) not in listed}
        return {value: variant for value, variant in (unlisted | mapped).items() if variant}


def _any_of(forms: list[Any]) -> Any:
    return forms[0] if len(forms) == 1 else {"anyOf": forms}


def _name_in(reference: str) -> str:
    return reference.rpartition("/")[2]
