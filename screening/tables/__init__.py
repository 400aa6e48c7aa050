"""From the CSV files that people send to the engine's arrays."""
