import sys
from pathlib import Path

if __name__ == "__main__":
    # `python -m` puts the current folder first, where a user's own tools.py would shadow ours.
    if sys.path[0] == str(Path.cwd()) != str(Path(__file__).parent.parent):
        del sys.path[0]
    from weather_agent.cli import main

    main()
