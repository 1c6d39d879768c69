import numpy as np
import pytest

from onoma.formats.maps.outline import countries


def painted_at(lon, lat):
    """The country on top at a point, by counting the edges that a ray to the east crosses."""
    for country in reversed(countries()):
        crossings = 0
        for ring in country["rings"]:
            start = np.reshape(ring, (-1, 2)) - (lon, lat)
            end = np.roll(start, 1, axis=0)
            spanning = (start[:, 1] > 0) != (end[:, 1] > 0)
            (x1, y1), (x2, y2) = start[spanning].T, end[spanning].T
            crossings += np.sum(x1 - y1 * (x2 - x1) / (y2 - y1) > 0)
        if crossings % 2:
            return country["code"]
    return None


@pytest.mark.parametrize(
    ("lon", "lat", "code"),
    [
        (36.82, -1.29, "KE"),
        (28.2, -29.5, "LS"),
        (19.04, 47.5, "HU"),
        (20.46, 44.8, "RS"),
        (96.08, 21.97, "MM"),
        (103.85, 1.29, "SG"),
        (-30, 30, None),
    ],
)
def test_land_belongs_to_its_country(lon, lat, code):
    assert painted_at(lon, lat) == code
