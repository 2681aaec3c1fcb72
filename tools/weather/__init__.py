"""The weather tools, and the services behind them."""
