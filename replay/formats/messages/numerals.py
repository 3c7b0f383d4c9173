"""Numbers in figures, in Chinese as it is dictated, and in English words."""

_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"两": 2, "俩": 2, "仨": 3}
_ENGLISH_UNITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ENGLISH_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ENGLISH_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")

ENGLISH = {word: value for value, word in enumerate(_ENGLISH_UNITS)} | {"fifteen": 15}
for _tens, _word in enumerate(_ENGLISH_TENS, 2):
    ENGLISH |= {_word: 10 * _tens, f"{_word}-five": 10 * _tens + 5, f"{_word} five": 10 * _tens + 5}
ORDINALS = {word: value for value, word in enumerate(_ENGLISH_ORDINALS, 1)}
# A plural such as "eights" can only be a rank.
PLURAL_RANKS = {word + ("es" if word == "six" else "s"): str(ENGLISH[word]) for word in _ENGLISH_UNITS[2:]}

_UNIT = "[一二三四五六七八九]"
_BELOW_A_HUNDRED = f"{_UNIT}?十{_UNIT}?"
NUMERAL = f"(?:[0-9]{{1,4}}|[一二两]?百(?:零{_UNIT}|{_BELOW_A_HUNDRED}|{_UNIT})?|{_BELOW_A_HUNDRED}|{_UNIT}|[零两俩仨])"


def value_of(numeral: str) -> int:
    """For a match of `NUMERAL`, or an English word."""
    if numeral.isascii():
        return int(numeral) if numeral.isdigit() else (ENGLISH | ORDINALS)[numeral]
    if "百" in numeral:
        hundreds, _, rest = numeral.partition("百")
        below = value_of(rest.removeprefix("零")) if rest else 0
        is_clipped = rest in _DIGITS  # 一百一 is 110
        return 100 * _DIGITS.get(hundreds, 1) + below * (10 if is_clipped else 1)
    if "十" in numeral:
        tens, _, ones = numeral.partition("十")
        return 10 * _DIGITS.get(tens, 1) + _DIGITS.get(ones, 0)
    return _DIGITS[numeral]
