"""One module for each source. Its key also takes a place in `diary.engine.records.SOURCE_ORDER`."""

from armonia.imports.readers.sources import (
    apple_health,
    cronometer,
    fitbit,
    macrofactor,
    mi_fitness,
    myfitnesspal,
    own_sheet,
    withings,
    zepp,
)

SOURCES = [
    module.SOURCE
    for module in (withings, zepp, mi_fitness, cronometer, macrofactor, myfitnesspal, own_sheet, apple_health, fitbit)
]
