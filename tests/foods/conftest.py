from tests.foods.replay import replay  # noqa: F401
