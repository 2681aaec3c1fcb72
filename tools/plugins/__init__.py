"""Other people's components, loaded from the plugins file as ordinary LangChain tools."""

from tools.plugins.loader import Plugins, load_plugins
from tools.runtime.plugin_error import PluginError

__all__ = ["PluginError", "Plugins", "load_plugins"]
