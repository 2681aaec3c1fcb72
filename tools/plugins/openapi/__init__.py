"""OpenAPI 3 and Swagger 2 descriptions, and the ChatGPT plugin manifests that point to them."""

from tools.plugins.openapi.api import load

__all__ = ["load"]
