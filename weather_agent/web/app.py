"""The app that an agent server adds its own routes to. Its middleware then covers those too."""

from functools import partial
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles

from agent import limits
from agent.client.failures import TOOL_NOTES
from agent.planner import PLANNER
from tools import WEATHER_TOOLS
from tools.weather.conditions import Condition
from tools.weather.errors import MESSAGES
from tools.weather.units import COMPASS
from weather_agent.steps import NOTES, STEPS
from weather_agent.web.guard import LOOPBACK, STUDIO, Guard, foreign
from weather_agent.web.settings import WebSettings

_PAGE = Path(__file__).with_name("page")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
    " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class _PageFiles(StaticFiles):
    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers.update(_HEADERS)
        return response


def make_app(settings: WebSettings, *, needs_token: bool) -> FastAPI:
    app = FastAPI(title="weather-agent", docs=None)
    # The page takes its tables from here, so that each is written once.
    about = {
        "needsToken": needs_token,
        "tools": [tool.name for tool in WEATHER_TOOLS],
        "longestQuestion": limits.QUESTION_CHARACTERS,
        "conditions": {each.words.en: {**each.words._asdict(), "icon": each.icon} for each in Condition},
        "compass": COMPASS,
        "errors": {code: text._asdict() for code, text in MESSAGES.items()},
        "steps": [[text._asdict() for text in step] for step in STEPS.values()],
        "stepNotes": {name: text._asdict() for name, text in NOTES.items()},
        "outcomeUnknown": TOOL_NOTES["outcome_unknown"]._asdict(),
        "planner": PLANNER,
    }
    app.get("/", include_in_schema=False)(lambda: FileResponse(_PAGE / "index.html", headers=_HEADERS))
    app.get("/page/about.json", include_in_schema=False)(lambda: about)
    app.mount("/page", _PageFiles(directory=_PAGE))

    origins = [*STUDIO, *settings.origins]
    app.add_middleware(
        CORSMiddleware,
        allow_origins=origins,
        allow_methods=["*"],
        allow_headers=["*"],
        allow_credentials=True,
        allow_private_network=True,
    )
    app.add_middleware(Guard, objection=partial(foreign, [*LOOPBACK, *settings.hosts], origins))
    return app
