"""The API's answers, from one real server."""

import json
import os
import re
import socket
import subprocess
from pathlib import Path

import httpx
import pytest
from serving import serving

import gistree
from gistree.web.admission import Hosts
from gistree.web.requests import RequestError

EXAMPLES = Path(__file__).parents[1] / "examples"
REPORTS = sorted((EXAMPLES / "reports").iterdir())
FLOOD, COSTS = REPORTS[0], REPORTS[3]
TEXTS = [{"id": path.name, "text": path.read_text()} for path in (FLOOD, COSTS)]
TASK = {"documents": TEXTS}
MARKUP = "</script><script>alert(1)</script>"


@pytest.fixture(scope="module")
def hub():
    """Where the server would download models from."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        yield listener


@pytest.fixture(scope="module")
def client(tmp_path_factory, hub):
    no_models = os.environ | {
        "HF_HUB_CACHE": str(tmp_path_factory.mktemp("models")),
        "HF_HUB_OFFLINE": "0",
        "HF_ENDPOINT": f"http://127.0.0.1:{hub.getsockname()[1]}",
    }
    arguments = FLOOD, COSTS, "--jobs", 1, "--max-body", 1, "--allow-host", "Gist.example"
    with (
        serving(*arguments, env=no_models) as server,
        httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client,
    ):
        yield client


def uploads(field, *paths):
    return [(field, (path.name, path.read_bytes())) for path in paths]


def answer(response):
    assert response.status_code == 200, response.text
    return response.json()


def refusal(response):
    assert list(response.json()) == ["error"]
    return response.status_code, response.json()["error"]


def documents(*entries):
    return [gistree.Document(**entry) for entry in entries]


def test_a_task_gets_the_librarys_summary(client):
    options = {"query": "flood", "method": "mmr", "settings": {"balance": 0.5}, "order": "rank", "fill": True}
    task = TASK | options | {"id": 7, "limit": {"words": 40}, "references": ["Ignored."]}
    expected = gistree.summarize(documents(*TEXTS), words=40, **options).to_dict()
    assert expected["sentences"]
    assert answer(client.post("/v1/summarize", json=task)) == expected


def test_uploads_get_the_commands_json(client, run):
    files = uploads("files", *REPORTS[2:]) + uploads("known", FLOOD)
    form = {"words": 60, "expand": ["1"], "task": json.dumps({"words": 5, "order": "outline"})}
    flags = "--words", 60, "--expand", 1, "--order", "outline", "--format", "json", "--known", FLOOD.name
    done = run("summarize", *(path.name for path in REPORTS[2:]), *flags, cwd=FLOOD.parent)
    assert client.post("/v1/summarize", files=files, data=form).text == done.stdout


def test_minutes_are_those_of_the_library(client):
    talk = {"text": "Ann: We'll go with the hall.\nBob: I'll pay the deposit by Friday.\nAnn: Thanks."}
    got = answer(client.post("/v1/minutes", json={"documents": [talk], "limit": {"words": 30}}))
    assert got == gistree.minutes(talk["text"], words=30).to_dict()
    assert (
        "takes no 'query'" in refusal(client.post("/v1/minutes", json={"documents": [talk], "query": "x"}))[1]
    )


def test_a_timeline_is_that_of_the_library(client):
    history = "The mill closed in 1968. The mill opened in 1821."
    got = answer(client.post("/v1/timeline", json={"documents": [{"text": history}], "limit": {"words": 30}}))
    assert got == gistree.timeline(history, words=30).to_dict()
    assert [part["heading"] for part in got["parts"]] == ["1821", "1968"]


def test_sides_may_be_lists_groups_or_uploads(client):
    expected = gistree.compare(documents(TEXTS[0] | {"group": "a"}, TEXTS[1] | {"group": "b"})).to_dict()
    grouped = [entry | {"group": side} for entry, side in zip(TEXTS, "ab", strict=True)]
    assert answer(client.post("/v1/compare", json={"a": TEXTS[:1], "b": TEXTS[1:]})) == expected
    assert answer(client.post("/v1/compare", json={"kind": "compare", "documents": grouped})) == expected
    uploaded = answer(client.post("/v1/compare", files=uploads("a", FLOOD) + uploads("b", COSTS)))
    assert uploaded["a"]["text"] == expected["a"]["text"] != ""


def test_an_uploaded_table_is_compared_by_its_groups(client):
    table = EXAMPLES / "hotels.csv"
    got = answer(client.post("/v1/compare", files=uploads("files", table), data={"group_field": "hotel"}))
    assert got["b"]["text"] == gistree.compare(gistree.read(table, group_field="hotel")).b.text != ""


def test_passages_are_compressed(client):
    expected = gistree.compress(documents(*TEXTS), "Why did costs rise?", words=40).to_dict()
    task = TASK | {"kind": "compress", "query": "Why did costs rise?", "words": 40}
    assert answer(client.post("/v1/compress", json=task)) == expected
    assert "foundations" in expected["passages"][1]["text"]


def test_concepts(client):
    options = {"kind": "word", "depth": 2, "top": 5}
    expected = gistree.concept_tree(documents(*TEXTS), **options).to_dict()
    assert answer(client.post("/v1/concepts", json=TASK | options)) == expected
    assert answer(client.post("/v1/concepts", json=TASK | {"kind": "summarize"}))["kind"] == "phrase"


@pytest.mark.parametrize("name", [str(COSTS), "../x.txt", f"{MARKUP}.txt", "大橋.txt"])
def test_a_file_name_is_only_a_label(client, name):
    got = answer(client.post("/v1/summarize", files={"files": (name, b"The dam leaks.")}))
    assert [(line["source"], line["text"]) for line in got["sentences"]] == [(name, "The dam leaks.")]


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"documents": [{"path": str(FLOOD)}]}, "no file may be opened"),
        ({"known": [{"path": str(FLOOD)}]}, "no file may be opened"),
        ({"model": str(FLOOD)}, "may not open"),
        ({"method": "KLM", "settings": {"Background": str(FLOOD)}}, "may not open"),
        ({"settings": {"embedding-model": str(EXAMPLES)}}, "may not open"),
        ({"method": "embedding", "settings": {"model": str(EXAMPLES)}}, "may not open"),
        ({"documents": []}, "no documents"),
        ({"documents": [{"text": " "}]}, "nothing to summarize"),
        ({"limit": {"words": True}}, "limit.words"),
        ({"documents": ["Text."]}, "needs a 'text'"),
        ({"documents": "Text."}, "documents: input should be a valid list"),
        ({"method": "lexrnak"}, "did you mean 'lexrank'"),
        ({"settings": {"damping": 7}}, "from 0 to 1"),
        ({"limit": {"words": 0}}, "at least 1"),
        ({"limit": {"words": 10**400}}, "words is too large"),
        ({"bytes": 10**400, "fill": True}, "bytes is too large"),
        ({"ratio": 10**400}, "ratio"),
        ({"method": "random", "settings": {"seed": 10**400}}, "seed must be"),
        ({"limit": {"pages": 1}}, "limit.pages"),
        ({"limit": {"words": 9}, "sentences": 1}, "one length"),
        ({"language": "no such"}, "language"),
        ({"expand": ["99"]}, "no line '99'"),
        ({"a": TEXTS}, "takes no 'a'"),
    ],
)
def test_a_bad_task_is_told_its_cause(client, more, cause):
    status, error = refusal(client.post("/v1/summarize", json=TASK | more))
    assert status == 422 and cause in error


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"files": (str(FLOOD.with_suffix(".wav")), b"RIFF")}, "a recording cannot be uploaded"),
        ({"files": ("a.zip", b"PK")}, "a.zip: gistree does not read"),
        ({"files": ("a.pdf", b"Not one.")}, "a.pdf: "),
        ({"files": ("a.txt", bytes(range(256)))}, "name with 'encoding'"),
        ({"files": (None, str(FLOOD))}, "files=@FILE"),
        ({"file": ("a.txt", b"Text.")}, "did you mean 'files'"),
        ({"model": ("a.npz", b"PK")}, "may not open"),
    ],
)
def test_a_bad_upload_is_told_its_cause(client, files, cause):
    status, error = refusal(client.post("/v1/summarize", files=files))
    assert status == 422 and cause in error


@pytest.mark.parametrize("more", [{"method": "embedding"}, {"settings": {"matching": "embeddings"}}])
@pytest.mark.slow
def test_a_request_starts_no_download(client, hub, more):
    status, error = refusal(client.post("/v1/summarize", json=TASK | more | {"query": "flood"}))
    assert status == 422 and "downloads none" in error
    with pytest.raises(BlockingIOError):
        hub.accept()


def test_a_comparison_needs_both_sides(client):
    assert "both 'a' and 'b'" in refusal(client.post("/v1/compare", json={"a": TEXTS}))[1]
    assert "no group" in refusal(client.post("/v1/compare", json=TASK))[1]


@pytest.mark.parametrize(
    ("media", "body", "status"),
    [
        ("application/json", b"{", 400),
        ("application/json", b"[]", 400),
        ("application/json", b'{"query": "\xff"}', 400),
        ("application/json", b'{"documents": [{"text": "A dam.", "metadata": {"n": NaN}}]}', 400),
        pytest.param("application/json", b"[" * 100_000, 422, id="nested"),
        ("multipart/form-data", b"x", 400),
        ("multipart/form-data; boundary=b", b"x", 400),
        ("multipart/form-data; boundary=b", b'--b\r\nContent-Disposition: form-data; name="a"\r\n\r\nx', 400),
        ("text/plain", b"{}", 415),
    ],
)
def test_a_malformed_body_is_refused(client, media, body, status):
    assert refusal(client.post("/v1/summarize", content=body, headers={"Content-Type": media}))[0] == status


@pytest.mark.parametrize(
    ("preamble", "header"), [(b"", b"content-disposition"), (b"A preamble.\r\n", b"Content-Disposition")]
)
def test_a_form_may_be_written_as_its_standard_allows(client, preamble, header):
    part = header + b': form-data; name="files"; filename="a.txt"\r\n\r\nThe dam leaks.'
    body = preamble + b"--b\r\n" + part + b"\r\n--b--\r\n"
    headers = {"Content-Type": "multipart/form-data; boundary=b"}
    assert answer(client.post("/v1/summarize", content=body, headers=headers))["text"] == "The dam leaks."


def test_a_large_body_is_refused_with_or_without_a_length(client):
    for content in b" " * 1_000_001, iter([b" " * 100_000] * 11):
        assert refusal(client.post("/v1/summarize", content=content))[0] == 413


def test_a_wrong_route_is_an_error_in_json(client):
    assert [refusal(client.get(path))[0] for path in ("/docs", "/v1/summarize")] == [404, 405]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        ({"Host": "[::1]:1"}, 200),
        ({"Host": "gist.example", "Origin": "https://gist.example"}, 200),
        ({"Origin": "https://gist.example"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "other.example", "Origin": "http://other.example"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Host": "localhost:1", "Origin": "http://localhost:2"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_other_sites_are_kept_out(client, headers, status):
    for path in "/", "/health", "/openapi.json", "/explorer/setup":
        assert client.get(path, headers=headers).status_code == status
    assert client.post("/v1/concepts", json=TASK, headers=headers).status_code == status


def test_a_server_on_every_address_answers_to_addresses_but_not_to_names():
    Hosts("0.0.0.0", []).check("192.0.2.1:8000", "http://192.0.2.1:8000")
    for address, host in ("127.0.0.1", "192.0.2.1"), ("0.0.0.0", "other.example"):
        with pytest.raises(RequestError):
            Hosts(address, []).check(host, None)


@pytest.mark.slow
def test_the_manuals_requests_are_answered(client):
    commands = re.findall(r"^curl .*", (EXAMPLES.parent / "docs/server.md").read_text("utf-8"), re.M)
    assert commands
    for command in commands:
        ours = command.replace("localhost:8000", f"--noproxy '*' --fail {client.base_url.netloc.decode()}")
        done = subprocess.run(ours, shell=True, cwd=EXAMPLES.parent, capture_output=True, check=True)
        assert "notices" in json.loads(done.stdout)


def check_described(value, schema, schemas):
    """Every field that is there is described, and every one that is required is there."""
    schema = schema.get("anyOf", [schema])[0]
    schema = schemas[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
    if isinstance(value, list) and "items" in schema:
        for item in value:
            check_described(item, schema["items"], schemas)
    elif isinstance(value, dict) and not schema.get("additionalProperties"):
        assert set(schema.get("required", ())) <= value.keys() <= schema["properties"].keys()
        for name, item in value.items():
            check_described(item, schema["properties"][name], schemas)


@pytest.mark.parametrize(
    ("path", "task"),
    [
        ("/v1/summarize", {"documents": [*TEXTS, TEXTS[0]], "limit": {"words": 50}, "fill": True}),
        ("/v1/compare", {"a": TEXTS[:1], "b": TEXTS[1:]}),
        ("/v1/compress", {"documents": TEXTS, "query": "costs", "limit": {"words": 30}}),
        ("/v1/concepts", TASK | {"top": 9}),
    ],
)
def test_openapi_describes_the_bodies_and_answers(client, path, task):
    described = answer(client.get("/openapi.json"))
    assert set(described["paths"]) == {
        "/v1/summarize",
        "/v1/compare",
        "/v1/compress",
        "/v1/minutes",
        "/v1/timeline",
        "/v1/concepts",
        "/health",
    }
    operation, schemas = described["paths"][path]["post"], described["components"]["schemas"]
    bodies, result = operation["requestBody"]["content"], operation["responses"]["200"]["content"]
    check_described(task, bodies["application/json"]["schema"], schemas)
    check_described(answer(client.post(path, json=task)), result["application/json"]["schema"], schemas)
    assert {"files", "task", "query"} <= bodies["multipart/form-data"]["schema"]["properties"].keys()


def test_the_explorer_opens_on_the_served_documents(client):
    setup = answer(client.get("/explorer/setup"))
    assert setup["served"] == [FLOOD.as_posix(), COSTS.as_posix()]
    assert setup["default"] in [method["name"] for method in setup["methods"]]
    assert COSTS.name in client.get("/").text


def test_a_view_is_of_the_chosen_documents_and_the_uploads(client):
    def view(*roles, files=()):
        served = [{"document": number, "role": role} for number, role in enumerate(roles)]
        return client.post("/explorer/view", files=[("task", (None, json.dumps({"served": served}))), *files])

    counts = answer(view("known", "new", files=uploads("files", REPORTS[1])))["counts"]
    assert (counts["documents"], counts["known"]) == (2, 1)
    assert answer(view("b", files=uploads("a", REPORTS[1])))["names"] == ["a", "b"]
    assert "no document 2" in refusal(view("new", "new", "new"))[1]
