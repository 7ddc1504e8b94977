"""The networks' labels as a person would say them."""

_PLAIN = {
    "ashcan": "rubbish bin",
    "bottlecap": "bottle cap",
    "cellular telephone": "mobile phone",
    "cock": "rooster",
    "ear": "ear of corn",
    "file": "filing cabinet",
    "hand blower": "hair drier",
    "jean": "jeans",
    "mouse": "computer mouse",
    "nipple": "baby bottle",
    "notebook": "notebook computer",
    "plane": "wood plane",
    "pot": "flowerpot",
    "remote": "remote control",
    "rule": "ruler",
    "sunglass": "sunglasses",
    "teddy": "teddy bear",
    "tv": "TV",
    "upright": "upright piano",
}
_COUNTED_IN = {
    **dict.fromkeys(("binoculars", "jeans", "scissors", "skis", "sunglasses", "swimming trunks"), "pair"),
    **dict.fromkeys(("broccoli", "dough", "velvet", "toilet tissue"), "piece"),
    **dict.fromkeys(("red wine", "eggnog"), "glass"),
    **dict.fromkeys(("carbonara", "guacamole", "consomme", "mashed potato", "chocolate sauce"), "serving"),
}
_PLURALS = {"person": "people", "knife": "knives", "sheep": "sheep", "computer mouse": "computer mice"}
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


def plain(label: str) -> str:
    return _PLAIN.get(label, label)


def counted(label: str, count: int = 1) -> str:
    """Such as "an apple", "two people" or "a pair of skis"."""
    name = plain(label)
    noun, rest = (_COUNTED_IN[name], f" of {name}") if name in _COUNTED_IN else (name, "")
    if count == 1:
        vowel = noun.lower().startswith((*"aeiou", "hour")) and not noun.lower().startswith(("uni", "eu"))
        return f"{'an' if vowel else 'a'} {noun}{rest}"
    plural = _PLURALS.get(noun) or noun + ("es" if noun.endswith(("s", "ch", "sh", "x")) else "s")
    return f"{_NUMBERS[count - 2] if count - 2 < len(_NUMBERS) else count} {plural}{rest}"
