from dataclasses import replace

from placed import MALARIA, PLACES, paper

from onoma.formats.maps.mentions import Paper


def study_sites(document):
    ranking = Paper.of(document, 1).ranking.values()
    return [ranked.mentions[0].text for ranked in ranking if ranked.is_study_site]


def test_the_town_of_the_fieldwork_comes_before_its_country():
    assert study_sites(MALARIA) == ["Kisumu", "Kenya"]


def test_a_much_named_country_still_follows_its_sites():
    document = paper("a", title="Kenya, Kenya and Kenya.", methods="We worked in Kisumu.")
    assert study_sites(document) == ["Kisumu", "Kenya"]


def test_a_town_that_gives_a_bearing_follows_the_site():
    document = paper("a", methods="We sampled 90 km west of Oslo, in Szeged.")
    assert study_sites(document)[0] == "Szeged"


def test_a_list_of_sites_is_not_cut_at_five():
    document = paper("a", methods="We sampled " + "Oslo, " * 7)
    entities = tuple(
        replace(entity, place=replace(entity.place, geonames_id=number, name=str(number)))
        for number, entity in enumerate(document.entities, 1)
    )
    assert len(study_sites(replace(document, entities=entities))) == 7


def test_a_town_and_its_province_share_a_rank():
    document = paper("a", methods="We sampled Kisumu, all of Kisumu and Kenya.")
    town, county, kenya = document.entities
    county = replace(
        county, place=replace(PLACES["Kisumu"], geonames_id=1, extra={"kind": "admin1"})
    )
    ranking = Paper.of(replace(document, entities=(town, county, kenya)), 1).ranking
    assert [ranked.rank for ranked in ranking.values()] == [1, 1, 2]


def test_a_suppliers_address_is_no_study_site():
    kits = "We used one kit (Qiagen, Hilden, Germany) and another (Qiagen, Hilden)."
    assert study_sites(paper("a", methods=kits)) == []


def test_methods_outweigh_a_repeated_aside():
    document = paper("a", introduction="Oslo, Oslo and Oslo.", methods="We worked in Szeged.")
    assert study_sites(document)[0] == "Szeged"


def test_back_matter_counts_for_nothing():
    document = paper("a", references="Collected in Oslo.", affiliations="Located in Szeged.")
    assert Paper.of(document, 1).ranking == {}


def test_a_doubtful_mention_counts_for_less():
    document = paper("a", methods="We worked in Oslo and Szeged.")
    oslo, szeged = document.entities
    assert study_sites(replace(document, entities=(replace(oslo, score=0.3), szeged))) == ["Szeged"]
