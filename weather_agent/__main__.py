from weather_agent.cli import main

main()
