"""Other people's components, loaded from the plugins file as ordinary LangChain tools."""

from tools.plugin_error import PluginError
from tools.plugins.loader import Plugins, load_plugins

__all__ = ["PluginError", "Plugins", "load_plugins"]
