import io

import pytest
from PIL import Image, ImageChops

from engine import request
from engine.odds import odds
from handlers.chat.features.odds import chart
from handlers.chat.reply import Chart
from handlers.pictures import draw
from handlers.pictures.chart import WIDTH, draw_chart


def chart_of(roll):
    return chart(request.read(roll)[0], odds(roll))


@pytest.mark.parametrize(
    "roll",
    [
        "d1",
        "2db",
        "2d6@7",
        "100d6",
        "d6!",
        "yz:5",
        "4dF",
        "d1000*1000000000",
        "-d100*999",
        "+".join(["d2"] * 60),
    ],
)
def test_nothing_runs_off_the_picture(roll):
    image = Image.open(io.BytesIO(draw(chart_of(roll)))).convert("RGB")
    left, top, right, bottom = ImageChops.invert(image).getbbox()
    assert 0 < left < right < WIDTH
    assert 0 < top < bottom < image.height


def test_bars_are_as_tall_as_their_chances():
    image = draw_chart(Chart(title="test", bars=[("1", 0.25), ("2", 0.75)]))

    def height(x):
        return sum(
            red < 60 and blue > 180 for red, _, blue in (image.getpixel((x, y)) for y in range(image.height))
        )

    assert height(WIDTH * 3 // 4) / height(WIDTH // 4) == pytest.approx(3, abs=0.1)


def test_what_the_font_lacks_is_spelt_in_ascii():
    def titled(title):
        return draw_chart(Chart(title=title, bars=[("1", 1)])).tobytes()

    assert titled("３д6−1≥٧ 🐉") == titled("3d6-1>=7") != titled("3d6")
