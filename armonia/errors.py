class Refusal(Exception):
    """Something asked for cannot be done. The message names the cause and is fit to show to the user."""
