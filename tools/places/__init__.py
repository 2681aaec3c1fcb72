"""The offline gazetteer."""

from tools.places.place import Place
from tools.places.resolver import resolve

__all__ = ["Place", "resolve"]
