"""A Semantic Kernel plugin, as it would be written for Semantic Kernel itself. The lights are imaginary."""

from typing import Annotated

from semantic_kernel.functions import kernel_function


class Lights:
    def __init__(self) -> None:
        self._on = {"porch": False, "kitchen": True}

    @kernel_function(description="Which lights are on")
    def states(self) -> str:
        return ", ".join(f"{name}: {'on' if on else 'off'}" for name, on in self._on.items())

    @kernel_function(description="Turn a light on or off")
    def switch(self, name: Annotated[str, "porch or kitchen"], on: bool) -> str:
        self._on[name] = on
        return f"The {name} light is {'on' if on else 'off'}."
