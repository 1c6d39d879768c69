"""Passages made up from the gazetteer, for what the resolver's two corpora hardly show.

They have few places outside the United States and China, and almost never one name in two senses.
"""

import random
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from itertools import accumulate
from pathlib import Path

from onoma.document import Document, Entity, Place
from onoma.places.records import Record

Piece = Record | str


class Atlas:
    def __init__(self, gazetteer: Path, seed: int) -> None:
        self.random = random.Random(seed)
        with closing(sqlite3.connect(gazetteer)) as connection:
            rows = connection.execute("SELECT * FROM places WHERE population > 1000")
            records = [Record(*row) for row in rows]
        self.countries = {r.country: r for r in records if r.kind == "country"}
        self.provinces = {(r.country, r.admin1): r for r in records if r.kind == "admin1"}
        self.towns = [
            r
            for r in records
            if r.kind == "town" and r.country in self.countries and r[5:7] in self.provinces
        ]
        self.namesakes, self.neighbours = defaultdict(list), defaultdict(list)
        for town in self.towns:
            self.namesakes[town.name].append(town)
            self.neighbours[town.country, town.admin1].append(town)
        self.doubles = [
            (province, town)
            for province in self.provinces.values()
            for town in self.namesakes.get(province.name, ())
            if town.population > 100_000 and town[5:7] != province[5:7]
        ]
        # Only a shared name has much to teach.
        self._weights = list(
            accumulate(
                town.population**0.7 * town.fame**1.5 * min(len(self.namesakes[town.name]), 4) ** 2
                for town in self.towns
            )
        )

    def city(self) -> Record:
        return self.random.choices(self.towns, cum_weights=self._weights)[0]

    def one_of(self, towns: list[Record]) -> Record:
        return self.random.choices(towns, [town.population**0.5 for town in towns])[0]

    def address(self, town: Record) -> list[Piece]:
        province, country = self.provinces[town.country, town.admin1], self.countries[town.country]
        areas = self.random.choice([[province], [country], [country], [province, country]])
        return [town, *(piece for area in areas for piece in (", ", area))]

    def travels(self) -> list[Piece]:
        """Well-known places that have nothing to do with one another."""
        pieces: list[Piece] = []
        for _ in range(self.random.choice([1, 1, 2, 3, 6])):
            city = self.city()
            place = city if self.random.random() < 0.7 else self.countries[city.country]
            pieces += [place, self.random.choice([", ", " and ", " and later went to "])]
        return pieces

    def addresses(self) -> list[Piece]:
        towns = [self.city()]
        for _ in range(self.random.randint(1, 3)):
            like = self.random.choice([towns[-1], self.city()])
            towns.append(self.one_of(self.namesakes[like.name]))
        self.random.shuffle(towns)
        return [piece for town in towns for piece in (*self.address(town), " and then to ")]

    def called_by_kind(self) -> list[Piece]:
        """A name that a town and a province share, with the word that tells which is meant."""
        province, town = self.random.choice(self.doubles)
        word = self.random.choice([" state ", " province ", " region "])
        called = self.random.choice([[province, word], [province, word], ["the city of ", town]])
        other = self.random.choice([[], [], self.address(self.one_of([town, self.city()]))])
        return [*called, " and then to ", *other]

    def countries_listed(self) -> list[Piece]:
        countries = self.random.sample(list(self.countries.values()), self.random.randint(2, 6))
        countries.insert(self.random.randint(1, 2), self.countries[self.city().country])
        return [piece for country in countries for piece in (country, ", ")]

    def field_study(self) -> list[Piece]:
        """Towns of one province, and perhaps a village that only has a namesake listed."""
        first = self.one_of(self.namesakes[self.city().name])
        near = self.neighbours[first.country, first.admin1]
        towns = [first, *(self.one_of(near) for _ in range(self.random.randint(1, 3)))]
        if self.random.random() < 0.4:
            towns.append(first._replace(id=-1, name=self.random.choice(self.towns).name))
        self.random.shuffle(towns)
        listed = [piece for town in towns for piece in (town, " and ")]
        return [*self.address(first)[2:], " for a study of the wells at ", *listed]


def made_up_passages(gazetteer: Path, count: int, seed: int = 0) -> Iterator[Document]:
    atlas = Atlas(gazetteer, seed)
    shares = {
        atlas.travels: 10,
        atlas.addresses: 5,
        atlas.field_study: 4,
        atlas.called_by_kind: 3,
        atlas.countries_listed: 1,
    }
    for number, kind in enumerate(atlas.random.choices([*shares], [*shares.values()], k=count)):
        text, entities = "They went to ", []
        for piece in kind():
            words = piece if isinstance(piece, str) else piece.name
            if not isinstance(piece, str):
                place = Place(piece.id if piece.id > 0 else None, None, piece.lat, piece.lon)
                entities.append(
                    Entity(len(text), len(text) + len(words), "LOC", words, None, place)
                )
            text += words
        yield Document(text, tuple(entities), f"made-up {number}")
