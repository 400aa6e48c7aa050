import pytest
from django.forms import ValidationError

from armonia.accounts.fields import EnergyField, HeightField, WeightField
from armonia.accounts.units import Units
from armonia.forms import NumberField


@pytest.mark.parametrize(
    ("field", "typed", "meant"),
    [
        (NumberField(), "13,37", 13.37),
        (NumberField(), "1.234,5", 1234.5),
        (EnergyField(Units()), "1,800", 1800),
        (EnergyField(Units()), "1.800", 1800),
        (EnergyField(Units(energy_unit="kJ")), "8 368", 2000),
        (WeightField(Units()), "70,125", 70.125),
        (WeightField(Units("lb")), "200", 90.718),
        (WeightField(Units("st")), "11 st 4", 71.668),
        (HeightField(), "1,70", 170),
        (HeightField(), "5'9\"", 175.26),
    ],
)
def test_a_number_is_read_as_it_was_meant(field, typed, meant):
    assert field.clean(typed) == pytest.approx(meant, abs=0.001)


@pytest.mark.parametrize(("typed", "cause"), [("1,337", "could mean 1337"), ("nan", "number"), ("inf", "number")])
def test_a_number_that_is_ambiguous_or_none_is_refused(typed, cause):
    with pytest.raises(ValidationError, match=cause):
        NumberField().clean(typed)
