"""Guessing what a column of someone's own sheet holds, from its heading."""

import re

from armonia.imports.readers.table import plain

# For each role, in the order tried: words that name it. Accents are already gone.
NAMES = {
    "fat_pct": r"body ?fat|fat (%|pct|percent\w*)|bf|korperfett\w*|kfa|grasa corporal|masse grasse",
    "resting_bpm": r"rhr|resting (bpm|hr|heart rate|pulse)|ruhepuls",
    "active_kcal": r"activ(e|ity) (k?cal\w*|energy|kj)|exercise (k?cal\w*|energy)|aktiv\w*kalorien",
    "muscle_kg": r"muscle|muskel\w*",
    "waist_cm": r"waist|taille\w+|tour de taille|cintura|bauchumfang",
    "sleep_minutes": r"sleep|schlaf|sommeil|sueno",
    "steps": r"steps?|schritte|pasos|passos|passi|stappen|nombre de pas|шаги",
    "carb_g": r"carbs?|carbo\w+|cho|kh|kohlenhydrate|glucides|koolhydraten|hidratos|углеводы",
    "protein_g": r"prot|prote[iy]n\w*|eiweiss|eiwit\w*|белки",
    "fat_g": r"fats?|fett|lipid\w*|grasas?|gorduras?|grassi|vet|жиры",
    "intake_kcal": r"k?cals?|[ck]alori\w*|energ\w+|intake|eaten|kj|kilojoules|ккал|калории",
    "weight_kg": r"(body)?weight|weigh in|wt|bw|(body )?mass|(korper)?gewicht|"
    r"poids|peso|vikt|vekt|vægt|waga|paino|вес|体重|^(kg|lbs?)$",
    "date": r"dates?|datum|fecha|data|dato|datetime|timestamp|дата|日期|日付",
    "time": r"^(time|time of day|zeit|uhrzeit|heure|hora)$",
    "meal": r"^(meal|mahlzeit|repas|comida)$",
    "name": r"^(food|food name|item|lebensmittel|aliment|alimento)$",
}
ROLES = tuple(NAMES)
MEASURES = frozenset(ROLES) - {"date", "time", "meal", "name"}
# Columns that are worked out from the others, aimed at, or only a part of the measure.
NOT_RECORDED = re.compile(
    r"\b(trend\w*|avg|average|mean|moving|rolling|smoothed|goals?|targets?|ziel\w*|budget|change|diff\w*|delta|loss|lost|"
    r"gain\w*|deficit|surplus|remaining|left|net|burn\w*|out|expend\w*|tdee|bmr|rmr|tef|basal|resting|passive|"
    r"maintenance|balance|week\w*|cumulative|predicted|expected|ideal|start\w*|lean|free|visceral|sat|\w*saturated|"
    r"trans|from|per 100\w*|fat mass|bone|water|score|quality|deep|rem|light|shallow|"
    r"doubt|source|verbrauch\w*|verbrannt\w*|"
    r"quemadas|brulees|breakfast|lunch|dinner|snacks?|exercise|workout|activity)\b"
)
# In a device's table, plain "calories" are those burned.
OF_A_DEVICE = re.compile(r"distan[cz]|duration|dauer|pace|speed|heart ?rate|floors|elevation")
EATEN = re.compile(r"intake|eaten|consumed|food|\bin$")
OF_A_DIARY = {"weight_kg", "carb_g", "protein_g", "fat_g", "meal", "name"}
PATTERNS = {role: re.compile(rf"\b(?:{words})\b") for role, words in NAMES.items()}


def spelt_out(heading: str) -> str:
    """`weightKg` is two words."""
    return plain(re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", heading))


def guess_role(heading: str) -> str:
    words = spelt_out(heading)
    for role, pattern in PATTERNS.items():
        if pattern.search(words):
            is_share = role.endswith("_g") and re.search(r"%|\b(pct|percent|k?cals?|calories|kg|lbs?)\b", words)
            return "" if is_share or NOT_RECORDED.search(pattern.sub("", words) if role != "fat_g" else words) else role
    return ""


def guess_roles(headings: list[str]) -> list[str]:
    """Where several columns could fill a role, a total wins, or else the first."""
    roles = [guess_role(heading) for heading in headings]
    if not OF_A_DIARY & set(roles) and OF_A_DEVICE.search(plain(" ".join(headings))):
        roles = [
            "" if role == "intake_kcal" and not EATEN.search(plain(text)) else role
            for role, text in zip(roles, headings, strict=True)
        ]
    totals = {role: i for i, role in enumerate(roles) if re.search(r"\b(total|gesamt|sum)\b", plain(headings[i]))}
    return [role if index == totals.get(role, roles.index(role)) else "" for index, role in enumerate(roles)]
