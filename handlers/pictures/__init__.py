"""Draws the picture that a Reply describes. Pillow loads only when there is one to draw."""

import io

from handlers.chat.reply import Chart, Spread


def draw(picture: Spread | Chart) -> bytes:
    """The picture as a PNG."""
    if isinstance(picture, Spread):
        from handlers.pictures.spread import draw_spread

        image = draw_spread(picture)
    else:
        from handlers.pictures.chart import draw_chart

        image = draw_chart(picture)
    png = io.BytesIO()
    image.save(png, "PNG")
    return png.getvalue()
