"""CPU time for one answer with its explanation and next steps, as a share of the 300 ms allowed."""

import time

from screening.engine.habits import next_steps
from screening.engine.questions import QUESTIONS
from screening.engine.risk import shipped

ALLOWED_SECONDS = 0.3


def answer_seconds() -> float:
    answers = {question.key: question.choices[0] if question.choices else question.high / 2 for question in QUESTIONS}
    started = time.process_time()
    next_steps(shipped(), answers, shipped().assess(answers).drivers)
    return time.process_time() - started


if __name__ == "__main__":
    for name, seconds in (
        ("first, with loading", answer_seconds()),
        ("later", max(answer_seconds() for _ in range(20))),
    ):
        print(f"{name}: {1000 * seconds:.0f} ms, {seconds / ALLOWED_SECONDS:.0%} of the allowance")
