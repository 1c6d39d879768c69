"""The centre of an area, taken from the towns inside it."""

import math
from collections.abc import Iterable


def centre_of(points: Iterable[tuple[float, float]]) -> tuple[float, float]:
    """The mean on the sphere, so that Fiji's lies near 180°, not near 0°.

    In a wide area the towns of one half-degree cell count once, or a city would pull it over.
    """
    points = list(points)
    cells = {(lat * 2 // 1, lon * 2 // 1): (lat, lon) for lat, lon in points}
    x = y = z = 0.0
    for lat, lon in cells.values() if len(cells) > 8 else points:
        lat, lon = math.radians(lat), math.radians(lon)
        x += math.cos(lat) * math.cos(lon)
        y += math.cos(lat) * math.sin(lon)
        z += math.sin(lat)
    lat, lon = math.atan2(z, math.hypot(x, y)), math.atan2(y, x)
    return round(math.degrees(lat), 4), round(math.degrees(lon), 4)
