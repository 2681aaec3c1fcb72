"""Judges final answers against made-up weather whose truth is known. The cases are model-labelled."""
