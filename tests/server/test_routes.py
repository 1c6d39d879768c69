import pytest

TEXT = "🦟 from Oslo to Atlantis"


def test_a_text_comes_back_as_a_record(start):
    record = start().post("/tag", json={"id": 7, "text": TEXT, "year": 2020}).json()
    assert (record["id"], record["text"], record["year"]) == (7, TEXT, 2020)
    oslo = {"start": 7, "end": 11, "label": "LOC", "text": "Oslo", "score": 0.99}
    assert record["entities"][0] == oslo


def test_places_are_null_where_unknown(start):
    oslo, atlantis = start().post("/places", json={"text": TEXT}).json()["entities"]
    assert (oslo["place"]["country"], atlantis["place"]) == ("NO", None)


def test_a_batch_keeps_its_order(start):
    client = start()
    documents = ["Peru", {"id": "b", "text": ""}, "Oslo " * 5000]
    records = client.post("/tag/batch", json={"documents": documents}).json()["documents"]
    assert [(r.get("id"), len(r["entities"])) for r in records] == [
        (None, 1),
        ("b", 0),
        (None, 5000),
    ]
    assert client.post("/tag/batch", json={"documents": []}).json() == {"documents": []}


def test_a_pdf_is_read_and_a_broken_one_is_named(start, pdf):
    client = start()
    record = client.post("/places/pdf", files={"file": (pdf.name, pdf.read_bytes())}).json()
    assert record["id"] == "ticks.pdf"
    assert [entity["text"] for entity in record["entities"]] == ["Kisumu", "Kenya"]
    refusal = client.post("/tag/pdf", files={"file": ("bad.pdf", b"%PDF-1.4 cut short")})
    assert refusal.status_code == 422
    assert "bad.pdf" in refusal.text and "broken" in refusal.text


def test_a_model_can_be_named_in_the_query_the_body_or_the_form(start, pdf):
    client = start()
    answers = [
        client.post("/tag?model=blind", json={"text": TEXT}),
        client.post("/tag", json={"text": TEXT, "model": "blind"}),
        client.post("/tag/pdf", files={"file": pdf.read_bytes()}, data={"model": "blind"}),
    ]
    assert [answer.json()["entities"] for answer in answers] == [[], [], []]


def test_only_loaded_models_can_be_named(start, tmp_path):
    client = start()
    for name in ("en", str(tmp_path)):
        refusal = client.post("/tag", json={"text": TEXT, "model": name})
        assert refusal.status_code == 422
        assert "names, blind" in refusal.json()["detail"]


def test_formats(start):
    client = start()
    answers = {
        form: client.post("/places", params={"format": form}, json={"text": "<b>Oslo"})
        for form in ("csv", "geojson", "html", "highlight")
    }
    assert answers["geojson"].json()["features"][0]["geometry"]["coordinates"] == [10.75, 59.91]
    assert "59.91,10.75" in answers["csv"].text
    assert "<canvas" in answers["html"].text and "<b>" not in answers["html"].text
    assert "&lt;b&gt;<mark" in answers["highlight"].text
    assert client.post("/tag?format=csv", json={"text": ""}).status_code == 422


def test_a_bad_body_gets_its_cause(start):
    client = start()
    causes = {
        b"{": "JSON",
        b"": "required",
        b"[]": "body",
        b'{"txt": "a"}': "text: Field required",
        b'{"text": 1}': "text: Input should be a valid string",
        b'{"text": "a", "entities": [{"start": 0}]}': "malformed",
        b'{"text": "\xff"}': "parsing",
        b"[" * 100_000: "parsing",
    }
    for body, cause in causes.items():
        refusal = client.post("/tag", content=body, headers={"Content-Type": "application/json"})
        assert refusal.status_code in (400, 422)
        assert cause in refusal.json()["detail"]
    assert "Content-Type" in client.post("/tag", data={"text": "a"}).json()["detail"]


def test_half_a_surrogate_pair_keeps_the_offsets(start):
    body, headers = b'{"text": "\\ud83e Oslo"}', {"Content-Type": "application/json"}
    record = start().post("/tag", content=body, headers=headers).json()
    assert (record["text"], record["entities"][0]["start"]) == ("\ud83e Oslo", 2)


def test_openapi_describes_the_routes(start):
    client = start()
    description = client.get("/openapi.json").json()
    for task in ("tag", "places"):
        for route in (f"/{task}", f"/{task}/batch", f"/{task}/pdf"):
            assert {"200", "413", "429"} <= description["paths"][route]["post"]["responses"].keys()
    assert description["components"]["securitySchemes"]["token"]["scheme"] == "bearer"
    assert client.get("/docs", follow_redirects=True).url.fragment == "api"


@pytest.mark.parametrize("route", ["/tag", "/places"])
def test_metrics_count_requests_under_a_bounded_set_of_names(start, route):
    client = start()
    client.post(route, json={"text": TEXT})
    client.get("/no/such/route")
    metrics = client.get("/metrics").text
    assert f'onoma_requests_total{{route="{route}",status="200"}} 1.0' in metrics
    assert 'onoma_requests_total{route="other",status="404"} 1.0' in metrics
    assert "onoma_batch_documents_sum 1.0" in metrics
