"""Readable names from USDA's descriptions: "Fish, cod, Pacific, cooked, dry heat" is "Cod, Pacific, cooked"."""

import re

_CLASS = re.compile(
    r"^(?:Alcoholic beverages?|Beverages?|Candies(?=, (?-i:[A-Z]{3}))|Cereals ready-to-eat|Cereals|Crustaceans|Desserts"
    r"|Fish|Formulated bar|Game meat ?|Leavening agents|Mollusks|Nuts|Seeds|Side dishes|Snacks?|Spices), "
    r"|KELLOGG, (?=KELLOGG)|QUAKER, (?=QUAKER)|MARS SNACKFOOD US, |THE COCA-COLA COMPANY, ",
    re.IGNORECASE,
)
_PLACE = re.compile(r"^(Fast foods?|Restaurant, family style|Restaurant), (?:Pizza Chain, )?(.*)", re.IGNORECASE)
_ASIDE = re.compile(r"\s*\((?:includes|may |formerly|approx|liquid expressed|small-|with salt added in)[^)]*\)", re.I)
_NOISE = re.compile(
    r", (?:broilers? or fryers|all (?:grades|classes|types|areas|(?:commercial )?varieties)|mixed species|mature seeds"
    r"|commercially prepared|commercial|variety meats and by-products|composite of trimmed retail cuts"
    r"|trimmed to [\d/]+\" ?fat|(?:dry|moist) heat|fluid|year round average|ready-to-(?:serve|bake or -fry)"
    r"|regular pack|domestic(?:ated)?|sulfured|enriched"
    r"|imported|single brand|salad or cooking|prepared with tap water|lip[- ]o(?:n|ff)"
    r"|without (?:added|calcium)[^,]*(?:vitamin|ascorbic|propionate)[^,]*)(?=,|$| \()",
    re.IGNORECASE,
)
_SHORTER = {
    "cooked, boiled, drained, without salt": "boiled",
    "cooked, boiled, without salt": "boiled",
    "cooked, boiled, drained": "boiled",
    "separable lean": "lean",
    "Pork, fresh": "Pork",
    "drained solids": "drained",
    "solids and liquids": "with liquid",
    "prepared-from-recipe": "homemade",
    "prepared from recipe": "homemade",
    "home-prepared": "homemade",
    "Ice creams": "Ice cream",
    ";": ",",
}
_COOKED_HOW = re.compile(r"cooked, (?=(?:pan-)?(?:roasted|braised|broiled|grilled|fried|stewed|simmered|baked|boiled))")
_SHOUTED = re.compile(r"\b(?!KFC|BBQ|USDA|USA)(?:Mc)?[A-Z]{3,}(?:'S)?\b")


def readable(description: str) -> str:
    name = _NOISE.sub("", _ASIDE.sub("", _CLASS.sub("", " ".join(description.split()))))
    for long, short in _SHORTER.items():
        name = name.replace(long, short)
    name = _SHOUTED.sub(lambda word: word[0].capitalize().replace("Mcd", "McD"), _COOKED_HOW.sub("", name))
    if place := _PLACE.match(name):
        where = "fast food" if place[1].lower().startswith("fast") else "restaurant"
        cuisine, dish = re.findall(r"(?:(Chinese|Italian|Latino|Mexican), )?(.+)", place[2])[0]
        name = f"{dish} ({cuisine} {where})".replace("( ", "(")
    return name[:1].upper() + name[1:]


def is_branded(description: str) -> bool:
    return bool(_SHOUTED.search(description)) or description.startswith(("KFC", "Vitasoy", "Pillsbury", "Campbell"))
