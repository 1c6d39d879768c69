from dataclasses import replace

from placed import MALARIA, paper

from onoma.formats.maps.mentions import Paper


def study_sites(document):
    ranking = Paper.of(document, 1).ranking.values()
    return [ranked.mentions[0].text for ranked in ranking if ranked.is_study_site]


def test_the_town_of_the_fieldwork_comes_before_its_country():
    assert study_sites(MALARIA) == ["Kisumu", "Kenya"]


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
