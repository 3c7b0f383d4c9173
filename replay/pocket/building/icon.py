"""The home screen's icon: a white spade on the table's green."""

import io

from PIL import Image, ImageDraw

GREEN = "#1d7a52"
_DRAWN_AT = 1000  # larger than any icon, so that shrinking smooths its edges


def icon(size: int) -> bytes:
    """A PNG. The spade keeps to the middle, since a phone may cut the rest to any shape."""
    image = Image.new("RGB", (_DRAWN_AT, _DRAWN_AT), GREEN)
    draw = ImageDraw.Draw(image)
    draw.polygon([(500, 230), (697, 460), (500, 590), (303, 460)], fill="white")
    for left in (274, 486):
        draw.ellipse((left, 418, left + 240, 658), fill="white")
    draw.polygon([(500, 520), (570, 760), (430, 760)], fill="white")
    output = io.BytesIO()
    image.resize((size, size), Image.Resampling.LANCZOS).quantize(32).save(output, "PNG")
    return output.getvalue()
