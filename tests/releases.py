"""Records what a release offers and what it stores, for `test_compatibility.py`.

Run `python tests/releases.py 0.2` with that release installed, and commit `tests/data/releases/0.2`.
"""

import dataclasses
import inspect
import json
import shutil
import subprocess
import sys
import time
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import click.testing
import httpx
from serving import serving

import gistree
from gistree.cli import gistree as group

RELEASES = Path(__file__).parent / "data" / "releases"
EXAMPLES = Path(__file__).parents[1] / "examples"

# Users get these from a call, and never make one.
_ONLY_RETURNED = {"Analysis", "Evaluation", "Training"}
# The docs reserve its other fields for the readers.
_DOCUMENT_FIELDS = {"text", "id", "title", "date", "language", "author", "group", "metadata"}

# Between them, these fill every field of every kind of result. The copy gives each sentence an `also`.
_JSON_COMMANDS = [
    "summarize reports copy.txt --words 400 --query flood",
    "summarize reports --words 80 --method hierarchical",
    "summarize hotels.csv --group-field hotel --query the",
    "overview reports",
    "concepts reports",
    "compare hotels.csv --group-field hotel",
    "compare dams.csv --group-field side --ratio 1",
    "opinions hotels.csv",
    "methods",
    "rouge rouge/summary.txt rouge/references/1.txt",
    "rouge --pairs rouge/pairs.jsonl",
    "evaluate tasks.jsonl --method lead --method mmr",
]
# Each side, and what they have in common, has a line with a detail.
_DAMS = """side,text
a,The old dam is failing. Engineers found 14 cracks in the dam.
a,A corroded pump caused the flood. The pump had missed three inspections.
b,The old dam is failing. Engineers found 14 cracks in the dam.
b,Bakers raised the price of bread. A loaf of bread now costs 3 euros.
"""
_ROUTES = ["/v1/summarize", "/v1/compare", "/v1/concepts"]

# The options of each stored run that was interrupted.
INTERRUPTED = {
    "plain": [],
    "chosen": ["--model", "learned.npz", "--set", "damping=0.3", "--fill", "--text-field", "review"],
}
DONE_BEFORE_INTERRUPTION = 2


class Interface:
    """Lines that each state one fact, so that an addition leaves every old line as it was."""

    def __init__(self):
        self.offers = set()
        # Each is "OWNER needs ARGUMENT".
        self.demands = set()

    def breaks(self, earlier):
        """What a program written against the earlier interface would miss, or fail to give."""
        gone = [f"gone: {fact}" for fact in earlier.offers - self.offers]
        new = [fact for fact in self.demands - earlier.demands if fact.split(" needs ")[0] in earlier.offers]
        return sorted(gone + [f"new: {fact}" for fact in new])

    def save(self, path):
        facts = {"offers": sorted(self.offers), "demands": sorted(self.demands)}
        path.write_text(json.dumps(facts, indent=0) + "\n", "utf-8")

    @classmethod
    def load(cls, path):
        interface, facts = cls(), json.loads(path.read_text("utf-8"))
        interface.offers, interface.demands = set(facts["offers"]), set(facts["demands"])
        return interface

    def add_function(self, name, function, only=None):
        self.offers.add(name)
        for position, parameter in enumerate(inspect.signature(function).parameters.values()):
            argument = parameter.name
            if argument == "self" or (only and argument not in only):
                continue
            if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
                self.offers.add(f"{name} takes any {parameter.kind.description} arguments")
                continue
            if parameter.kind != parameter.KEYWORD_ONLY:
                self.offers.add(f"{name} takes {argument} at position {position}")
            if parameter.kind != parameter.POSITIONAL_ONLY:
                self.offers.add(f"{name} takes {argument}=")
            if parameter.default is parameter.empty:
                self.demands.add(f"{name} needs {argument}")
            elif isinstance(parameter.default, str | int | float | tuple | None):
                self.offers.add(f"{name} has the default {argument}={parameter.default!r}")

    def add_class(self, name, cls):
        self.offers.add(name)
        for base in cls.__mro__[1:-1]:
            if base.__module__ == "builtins" or base.__name__ in gistree.__all__:
                self.offers.add(f"{name} is a {base.__name__}")
        if issubclass(cls, Exception):
            return
        only = _DOCUMENT_FIELDS if cls is gistree.Document else None
        if cls.__name__ not in _ONLY_RETURNED:
            self.add_function(name, cls, only)
        fields = {each.name for each in dataclasses.fields(cls)} if dataclasses.is_dataclass(cls) else set()
        self.offers |= {f"{name}.{field}" for field in fields & (only or fields) if field[0] != "_"}
        for member in set(dir(cls)) - fields:
            value = getattr(cls, member)
            if member.startswith("_"):
                is_protocol = member in ("__str__", "__bytes__", "__len__", "__iter__", "__getitem__")
                if is_protocol and inspect.isfunction(value):
                    self.offers.add(f"{name}.{member}")
            elif inspect.isfunction(value) or inspect.ismethod(value):
                self.add_function(f"{name}.{member}", value)
            else:
                self.offers.add(f"{name}.{member}")

    def add_command(self, name, command):
        self.offers.add(name)
        arguments = [each for each in command.params if isinstance(each, click.Argument)]
        for position, argument in enumerate(arguments):
            self.offers.add(f"{name} takes argument {position}")
            if argument.nargs < 0:
                self.offers.add(f"{name} takes argument {position} repeatedly")
            if argument.required:
                self.demands.add(f"{name} needs argument {position}")
        for option in (each for each in command.params if isinstance(each, click.Option)):
            value = "" if option.is_flag else " VALUE"
            self.offers |= {f"{name} {flag}{value}" for flag in option.opts + option.secondary_opts}
            flag = option.opts[-1]
            self.offers |= {f"{name} {flag} {choice}" for choice in getattr(option.type, "choices", ())}
            if option.multiple:
                self.offers.add(f"{name} {flag} repeatedly")
            if option.required:
                self.demands.add(f"{name} needs {flag}")

    def add_json(self, place, value):
        """Which values are null depends on the picks, so null is no type here."""
        self.offers.add(place)
        if isinstance(value, dict):
            for key, inner in value.items():
                self.add_json(f"{place}.{key}", inner)
        elif isinstance(value, list):
            for inner in value:
                self.add_json(f"{place}[]", inner)
        elif value is not None:
            kind = {bool: "boolean", str: "string"}.get(type(value), "number")
            self.offers.add(f"{place} is a {kind}")

    def add_schema(self, place, schema, schemas):
        self.offers.add(place)
        if "$ref" in schema:
            self.add_schema(place, schemas[schema["$ref"].rpartition("/")[2]], schemas)
        for choice in schema.get("anyOf", []):
            self.add_schema(place, choice, schemas)
        for name, inner in schema.get("properties", {}).items():
            self.add_schema(f"{place}.{name}", inner, schemas)
        if "items" in schema:
            self.add_schema(f"{place}[]", schema["items"], schemas)
        if schema.get("type", "null") != "null":
            self.offers.add(f"{place} may be of type {schema['type']}")
        self.offers |= {f"{place} may be {choice!r}" for choice in schema.get("enum", [])}
        self.demands |= {f"{place} needs {name}" for name in schema.get("required", [])}


def python_interface():
    interface = Interface()
    for name in gistree.__all__:
        value = getattr(gistree, name)
        interface.offers.add(f"gistree.{name}")
        if inspect.isclass(value):
            interface.add_class(f"gistree.{name}", value)
        elif callable(value):
            interface.add_function(f"gistree.{name}", value)
    return interface


def command_interface():
    interface, context = Interface(), click.Context(group)
    interface.add_command("gistree", group)
    for name in group.list_commands(context):
        interface.add_command(f"gistree {name}", group.get_command(context, name))
    return interface


def json_interface():
    interface = Interface()
    with TemporaryDirectory() as folder, chdir(shutil.copytree(EXAMPLES, Path(folder, "examples"))):
        shutil.copy("reports/2031-03-04-flood.txt", "copy.txt")
        Path("dams.csv").write_text(_DAMS)
        for command in _JSON_COMMANDS:
            name = "rouge --pairs" if "--pairs" in command else command.split()[0]
            result = _json_of(command)
            if name == "methods":
                _add_methods(interface, result)
            else:
                interface.add_json(name, result)
        Path("mixed.jsonl").write_text(
            '{"id": "a", "documents": [{"text": "The dam leaks."}]}\n{"id": "b"}\n'
        )
        for line in _invoke("batch mixed.jsonl").splitlines():
            interface.add_json("batch", json.loads(line))
    return interface


def _add_methods(interface, methods):
    for method in methods:
        interface.offers.add(f"--method {method['name']}")
        interface.offers |= {f"methods[].{field}" for field in method}
        for key, setting in method["settings"].items():
            interface.offers.add(f"--method {method['name']} --set {key}")
            interface.offers |= {f"methods[].settings.*.{field}" for field in setting}


def _json_of(command):
    return json.JSONDecoder().raw_decode(_invoke(f"{command} --format json"))[0]


def _invoke(command):
    result = click.testing.CliRunner().invoke(group, command.split())
    assert result.stdout, f"{command}: {result.exception!r} {result.stderr}"
    return result.stdout


def server_interface():
    interface = Interface()
    with (
        serving("--jobs", 1) as server,
        httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client,
    ):
        document = client.get("/openapi.json").json()
        for path, operations in document["paths"].items():
            for verb, operation in operations.items():
                route = f"{verb.upper()} {path}"
                interface.offers.add(route)
                for media, body in operation.get("requestBody", {}).get("content", {}).items():
                    interface.add_schema(
                        f"{route} {media}", body["schema"], document["components"]["schemas"]
                    )
        hotels = {"files": ("hotels.csv", (EXAMPLES / "hotels.csv").read_bytes())}
        for path in _ROUTES:
            answer = client.post(path, files=hotels, data={"group_field": "hotel"}).json()
            # The fields further in are those of the commands.
            interface.offers |= {f"POST {path} answers {field}" for field in answer}
        interface.add_json("GET /health answer", client.get("/health").json())
        interface.add_json("an error", client.post(_ROUTES[0], json={}).json())
        interface.offers.add(f"GET / answers {client.get('/').status_code}")
    return interface


INTERFACES = {
    "python": python_interface,
    "commands": command_interface,
    "json": json_interface,
    "server": server_interface,
}


def store():
    """Writes, in the working directory, what users keep: tasks, models, and batches finished or not."""
    command = [sys.executable, "-m", "gistree"]
    shutil.copy(EXAMPLES / "tasks.jsonl", "tasks.jsonl")
    shutil.copy(EXAMPLES / "hotels.csv", "hotels.csv")
    for method in "learned", "svm":
        training = ["train", "tasks.jsonl", "--method", method, "--folds", "0", "-o", f"{method}.npz"]
        subprocess.run([*command, *training], check=True)
    Path("kinds.jsonl").write_text("".join(json.dumps(task) + "\n" for task in _tasks_of_every_kind()))
    for name in "tasks", "kinds":
        subprocess.run([*command, "batch", f"{name}.jsonl", "-o", f"{name}.out.jsonl"], check=True)
    first_tasks = Path("tasks.jsonl").read_bytes().splitlines(keepends=True)[:DONE_BEFORE_INTERRUPTION]
    for name, options in INTERRUPTED.items():
        # The run waits on the pipe for its next task, and is killed there.
        batch = [*command, "batch", "-", "-o", f"{name}.jsonl", *options]
        with subprocess.Popen(batch, stdin=subprocess.PIPE) as run:
            run.stdin.write(b"".join(first_tasks))
            run.stdin.flush()
            part = Path(f"{name}.jsonl.part")
            while not part.exists() or part.read_bytes().count(b"\n") < len(first_tasks):
                assert run.poll() is None
                time.sleep(0.05)
            run.kill()


def _tasks_of_every_kind():
    flood, shelters = (path.read_text("utf-8") for path in sorted((EXAMPLES / "reports").iterdir())[:2])
    report = {"id": "a", "title": "Flood", "date": "2031-03-04", "metadata": {"desk": "news"}, "text": flood}
    sides = [{"text": flood, "group": "before"}, {"text": shelters, "group": "after"}]
    talk = {"text": "The pump failed on Tuesday.\n\nWe will test it every month.", "speakers": ["Ana", "Bo"]}
    return [
        {"id": 1, "query": "barrier", "language": "en", "limit": {"sentences": 2}, "documents": [report]},
        {"id": "update", "kind": "update", "known": [report], "documents": [{"text": shelters}]},
        {"id": "compare", "kind": "compare", "limit": {"words": 40}, "documents": sides},
        {"id": "talk", "limit": {"characters": 200}, "documents": [talk]},
        {"id": "path", "limit": {"ratio": 0.3}, "documents": [{"path": "hotels.csv"}]},
    ]


if __name__ == "__main__":
    release = RELEASES / sys.argv[1]
    (release / "stored").mkdir(parents=True)
    for part, describe in INTERFACES.items():
        describe().save(release / f"{part}.json")
    with chdir(release / "stored"):
        store()
