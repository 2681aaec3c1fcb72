"""The app that langgraph.json and `weather-agent serve` name: one user, on loopback."""

import os

from weather_agent.environment import read_settings, reread_dev_env_file
from weather_agent.web.app import make_app
from weather_agent.web.settings import WebSettings

reread_dev_env_file()
app = make_app(read_settings(WebSettings), needs_token=False)

if os.environ.get("LANGGRAPH_RUNTIME_EDITION") == "inmem":
    from weather_agent.web.saving import save_in_the_store

    save_in_the_store(app)
