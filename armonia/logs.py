"""What reaches a log: where something failed, but never the values that it failed on."""

import logging
import traceback


def _frames(error: BaseException | None) -> str:
    chain: list[BaseException] = []
    while error and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return "".join(f"\n{''.join(traceback.format_tb(each.__traceback__))}{type(each).__name__}" for each in chain[::-1])


class DiscreetFormatter(logging.Formatter):
    """An exception's message can quote a health value, and an address can hold a token, so both are left out."""

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        if request := getattr(record, "request", None):
            route = getattr(getattr(request, "resolver_match", None), "route", "an unknown address")
            message = f"{getattr(record, 'status_code', '')} at {route}"
        else:
            # Celery puts the exception's text among its message's arguments.
            message = str(record.msg) if error else record.getMessage()
        return f"{self.formatTime(record)} {record.levelname} {record.name} {message}{_frames(error)}"
