"""What a passage says about each candidate of each of its names."""

import math

import numpy as np

from onoma.places.genre import Genre
from onoma.places.options import EARTH_KM, POINT, PRIOR_FEATURES, Floats
from onoma.places.passages import Name
from onoma.scoring.resolution import NEAR_KM

_LOCAL_FEATURES = (
    *("in_next_country", "in_next_province", "outside_next", "holds_previous", "lacks_previous"),
    *("area_called_area", "town_called_area", "area_called_town", "town_called_town"),
    *("unmatched_region", "mentions", "names", "rivals_in_province", "rivals_in_county"),
)
_GENRE_FEATURES = ("news", "news_at_home", "news_population", "american_in_us", "british_in_us")
OWN_FEATURES = PRIOR_FEATURES + _LOCAL_FEATURES + _GENRE_FEATURES
_RELATIONS = (
    *("near_40", "near_161", "near_1000", "same_country", "same_province"),
    *("in_country", "in_province", "holds", "same_level"),
)
CONTEXT_FEATURES = (
    *(f"{view}_{relation}" for view in ("any", "nearby", "all") for relation in _RELATIONS),
    *("listed_same_country", "listed_same_province", "listed_same_level", "chosen_elsewhere"),
)
# 1 - cos(angle) at each distance.
_REACH = [np.float32(1 - math.cos(km / EARTH_KM)) for km in (40, NEAR_KM, 1000)]
_LEAST_BELIEF = 0.015
_HOME_AND_SIZE = [PRIOR_FEATURES.index(name) for name in ("at_home", "population")]


class Evidence:
    """The candidates of all names, in one table. `starts` says where each name's rows begin."""

    def __init__(self, names: list[Name], genre: Genre) -> None:
        self.names = names
        sizes = [len(name.options.candidates) for name in names]
        self.starts = np.cumsum([0, *sizes[:-1]])
        self.owner = np.repeat(np.arange(len(names)), sizes)
        self._points = np.concatenate([name.options.points for name in names])
        self._areas = np.concatenate([name.options.areas for name in names])
        self._levels = np.concatenate([name.options.levels for name in names])
        self._ids = np.array([c.record.id for name in names for c in name.options.candidates])
        # "Paris" and "Paris, Texas" are two names with one spelling, and no evidence of nearness.
        spellings = np.array([id(name.options) for name in names])
        self._twins = spellings[:, None] == spellings
        self._weights = self._name_weights()
        priors = np.concatenate([name.options.priors for name in names])
        in_us = [c.record.country == "US" for name in names for c in name.options.candidates]
        by_genre = np.column_stack([np.ones(len(priors)), priors[:, _HOME_AND_SIZE], in_us, in_us])
        by_genre *= [genre.local_news] * 3 + [genre.american, genre.british]
        self.own: Floats = np.hstack([priors, self._local(spellings), by_genre], dtype=np.float32)

    def context(self, beliefs: Floats) -> Floats:
        """How each candidate lies to the places that the other names are believed to mean."""
        rows = len(beliefs)
        anchors = np.flatnonzero(beliefs > _LEAST_BELIEF)
        if len(self.names) == 1 or not len(anchors):
            return np.zeros((rows, len(CONTEXT_FEATURES)), np.float32)
        others, firsts = np.unique(self.owner[anchors], return_index=True)
        # For each relation, candidate and other name: the chance that the relation holds.
        chance = np.add.reduceat(self._relations(anchors) * beliefs[anchors], firsts, axis=2)
        same_place, chance = chance[-1], chance[:-1]
        other, nearby, listed, twin = self._weights[:, :, others][:, self.owner]
        features = [
            (chance * other).max(axis=2),
            np.einsum("rcn,cn->rc", chance, nearby),
            np.einsum("rcn,cn->rc", chance, other) / np.maximum(other.sum(axis=1), 1),
            np.einsum("rcn,cn->rc", chance[[3, 4, 8]], listed),
            (same_place * twin).max(axis=1)[None],
        ]
        return np.concatenate(features, dtype=np.float32).T

    def _relations(self, anchors: np.ndarray) -> np.ndarray:
        """As _RELATIONS, then whether the two are one place."""
        levels, its_levels = self._levels[:, None], self._levels[anchors]
        # A country's centre is near nothing in particular.
        apart = 1 - self._points @ (self._points[anchors] * (its_levels > 0)[:, None]).T
        its_areas = np.where(self._areas[anchors] == 0, 1, self._areas[anchors])
        country, province, county = (self._areas[:, [at]] == its_areas[:, at] for at in range(3))
        holds = (country & (levels == 0)) | (province & (levels == 1)) | (county & (levels == 2))
        return np.array(
            [
                *(apart < reach for reach in _REACH),
                country,
                province,
                country & (its_levels == 0) & (levels > 0),
                province & (its_levels == 1) & (levels > 1),
                holds & (its_levels > levels),
                levels == its_levels,
                self._ids[:, None] == self._ids[anchors],
            ]
        )

    def _name_weights(self) -> Floats:
        """For each pair of names: different, close in the text, neighbours in a list, twins."""
        count = len(self.names)
        closeness, listed = np.zeros((2, count, count))
        offsets, owners = np.array(
            sorted((m.start, at) for at, name in enumerate(self.names) for m in name.mentions)
        ).T
        for step in range(1, min(5, len(offsets))):
            weights = 1 / (1 + (offsets[step:] - offsets[:-step]) / 60)
            np.add.at(closeness, (owners[step:], owners[:-step]), weights)
        for at, name in enumerate(self.names):
            listed[at, name.beside] = 1
        other = ~self._twins
        closeness, listed = (closeness + closeness.T) * other, listed * other
        closeness /= closeness.sum(axis=1, keepdims=True) + 0.2
        listed /= np.maximum(listed.sum(axis=1, keepdims=True), 1)
        twins = self._twins & ~np.eye(count, dtype=bool)
        return np.array([other, closeness, listed, twins], np.float32)

    def _local(self, spellings: np.ndarray) -> Floats:
        """The features that need no beliefs, as _LOCAL_FEATURES."""
        table = np.zeros((len(self.owner), len(_LOCAL_FEATURES)), np.float32)
        for name, start in zip(self.names, self.starts, strict=True):
            options, mentions = name.options, len(name.mentions)
            rows = table[start : start + len(options.candidates)]
            if name.around or name.inside:
                rows[:, :5] = _pattern_features(name)
            if generic := name.generics[0]:
                is_area = (options.levels == 1) | (options.levels == 2)
                column = 5 if generic == "area" else 7
                rows[:, column], rows[:, column + 1] = is_area, ~is_area
            rows[:, 9:11] = name.unmatched / mentions, min(math.log(mentions), 3) / 2
        table[:, 11] = math.log(len(self.names)) / 3
        for column, level in ((12, 1), (13, 2)):
            table[:, column] = self._rivals(level, spellings)
        return table

    def _rivals(self, level: int, spellings: np.ndarray) -> Floats:
        """How many other names could lie in a candidate's area. Rare names count for more.

        Three villages that share a county give one another away, however unlikely each is alone.
        """
        _, spelling = np.unique(spellings, return_inverse=True)
        _, area = np.unique(self._areas[:, level], return_inverse=True)
        present = np.zeros((spelling.max() + 1, area.max() + 1), np.float32)
        present[spelling[self.owner], area] = self._areas[:, level] != 0
        present /= np.sqrt(np.maximum(present.sum(axis=1, keepdims=True), 1))
        others = present.sum(axis=0)[area] - present[spelling[self.owner], area]
        rivals: Floats = np.log1p(others / math.sqrt(1 + len(present) / 10))
        return rivals


def _pattern_features(name: Name) -> list[tuple[float, ...]]:
    """For "Town, Region": is a candidate in the region that follows; does it hold what precedes?"""
    around = name.around.own_areas if name.around else frozenset()
    inner = name.inside[:10]
    follows = len(name.inside) / len(name.mentions)
    rows = []
    for areas, level in zip(name.options.areas.tolist(), name.options.levels.tolist(), strict=True):
        in_country = level > 0 and areas[0] in around
        in_province = not around.isdisjoint(areas[1:level])
        outside = bool(around) and not (in_country or in_province)
        held = sum(areas[level] in town.all_areas for town in inner) if level < POINT else 0
        holds = held / max(len(inner), 1)
        rows.append((in_country, in_province, outside, follows * holds, follows * (1 - holds)))
    return list(rows)
