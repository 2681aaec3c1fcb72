"""Builds tools/places/gazetteer.sqlite and han_variants.txt from the packages in requirements.txt.

uv run --with-requirements scripts/gazetteer/requirements.txt python -m scripts.gazetteer
"""
