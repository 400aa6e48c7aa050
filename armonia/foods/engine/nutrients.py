"""The nutrients that a food or an entry can hold beside energy and the three macros, with the unit of each.

Keys and units are those of the Dietary Reference Intakes wherever these name the nutrient.
"""

_BY_UNIT = {
    "g": "fibre sugars saturated_fat linoleic_acid alpha_linolenic_acid alcohol",
    "mg": "calcium chloride cholesterol choline fluoride iron magnesium manganese pantothenic_acid phosphorus "
    "potassium riboflavin sodium thiamin vitamin_b6 vitamin_c vitamin_e zinc",
    "ug": "biotin chromium copper iodine molybdenum retinol selenium vitamin_b12 vitamin_d vitamin_k",
    "ug DFE": "folate",
    "ug RAE": "vitamin_a",
    "mg NE": "niacin",
    "L": "water",
}

NUTRIENTS = {key: unit for unit, keys in _BY_UNIT.items() for key in keys.split()}

# Labels in Europe give salt, which Regulation (EU) 1169/2011 defines as 2.5 times the sodium.
SODIUM_MG_PER_G_SALT = 400.0
