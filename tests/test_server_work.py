"""The server's limits and its processes."""

import json
import signal
import socket
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

import httpx
import psutil
import pytest
from serving import serving

QUICK = {"documents": [{"text": "The dam leaks."}]}
_TEXT = "\n\n".join(path.read_text() for path in (Path(__file__).parents[1] / "examples/reports").iterdir())
# Minutes of sampling.
SLOW = {
    "documents": [{"text": _TEXT.replace(" the ", f" the {number} ")} for number in range(60)],
    "method": "hlda",
    "settings": {"sweeps": 10_000, "depth": 6},
}


def post(server, task):
    return httpx.post(f"{server.url}/v1/summarize", json=task, timeout=40, trust_env=False)


def wait_until(is_so):
    deadline = time.monotonic() + 30
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def in_flight(server):
    return httpx.get(f"{server.url}/health", trust_env=False).json()["in_flight"]


def workers(server):
    return psutil.Process(server.process.pid).children()


def have_ended(processes):
    try:
        return all(not each.is_running() or each.status() == psutil.STATUS_ZOMBIE for each in processes)
    except psutil.NoSuchProcess:
        return False


@contextmanager
def sending(server, task, withheld=0):
    """A request whose answer is not yet waited for."""
    body, before = json.dumps(task).encode(), in_flight(server)
    headers = {"Content-Type": "application/json", "Content-Length": len(body) + withheld}
    with closing(HTTPConnection(server.url.removeprefix("http://"), timeout=40)) as connection:
        connection.request("POST", "/v1/summarize", body, headers)
        wait_until(lambda: in_flight(server) > before)
        yield connection


def test_slow_work_blocks_nobody_until_the_server_is_full():
    with serving("--jobs", 2, "--max-requests", 2) as server, sending(server, SLOW) as slow:
        assert post(server, QUICK).json()["text"] == "The dam leaks."
        with sending(server, QUICK, withheld=1):
            busy = post(server, QUICK)
            assert (busy.status_code, busy.headers["Retry-After"]) == (503, "1")
        wait_until(lambda: in_flight(server) == 1)
        assert post(server, QUICK).status_code == 200

        children = workers(server)
        server.process.send_signal(signal.SIGINT)
        assert slow.getresponse().status == 503
        assert (server.process.wait(10), server.process.stderr.read()) == (0, "")
        assert len(children) == 2 and have_ended(children)


HEALTH = b"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n"
TOO_LARGE = b"POST /v1/summarize HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999999\r\n\r\n"
# What each client sends at once, and what it then sends again and again.
STALLED = {
    "silent": (b"", b""),
    "half its headers": (HEALTH[:30], b""),
    "endless headers": (HEALTH[:30], b"a"),
    "endless headers after an answer": (HEALTH + HEALTH[:30], b"a"),
    "the rest of a refused body": (TOO_LARGE, b"a"),
    "many requests, and reads no answer": (HEALTH.replace(b"/health", b"/openapi.json") * 1000, b""),
}


def test_a_client_that_stalls_is_dropped_and_a_busy_one_is_not():
    with serving("--jobs", 1, "--max-seconds", 1) as server, ExitStack() as stack:
        address = ("127.0.0.1", int(server.url.rpartition(":")[2]))
        busy = stack.enter_context(closing(HTTPConnection(*address, timeout=40)))
        clients = {name: stack.enter_context(socket.create_connection(address)) for name in STALLED}
        for name, client in clients.items():
            client.sendall(STALLED[name][0])
        ports = {name: client.getsockname()[1] for name, client in clients.items()}

        def still_held():
            # This fails if the server has closed the busy connection.
            busy.request("GET", "/health")
            assert json.load(busy.getresponse())["status"] == "ok"
            for name, client in clients.items():
                with suppress(ConnectionError):
                    client.sendall(STALLED[name][1])
            held = {
                each.raddr.port for each in psutil.Process(server.process.pid).net_connections() if each.raddr
            }
            return [name for name, port in ports.items() if port in held]

        assert still_held()
        wait_until(lambda: not still_held())


def test_a_busy_port_is_one_line(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("serve", "--port", taken.getsockname()[1], timeout=30)
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and "already in use" in done.stderr


@pytest.mark.slow
def test_a_missing_path_is_one_line(run, tmp_path):
    done = run("serve", tmp_path / "none.txt", "--port", 0, timeout=30)
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and "none.txt" in done.stderr


@pytest.mark.slow
def test_work_and_sending_stop_at_the_time_limit():
    with serving("--jobs", 1, "--max-seconds", 2) as server:
        late = post(server, SLOW)
        assert late.status_code == 422 and "over 2 s" in late.json()["error"]
        with sending(server, QUICK, withheld=1) as stalled:
            assert stalled.getresponse().status == 408
        assert post(server, QUICK).status_code == 200


@pytest.mark.slow
def test_work_stops_at_the_memory_limit():
    # Each sentence repeats its document's metadata.
    heavy = {"documents": [{"text": _TEXT, "metadata": {"note": "x" * 15_000_000}}], "ratio": 1}
    with serving("--jobs", 1, "--max-memory", 400) as server:
        refused = post(server, heavy)
        assert refused.status_code == 422 and "memory" in refused.json()["error"]
        assert post(server, QUICK).status_code == 200


@pytest.mark.slow
def test_a_worker_is_replaced_when_it_dies_or_its_client_leaves():
    with serving("--jobs", 1) as server:
        assert post(server, QUICK).status_code == 200
        with sending(server, SLOW) as slow:
            time.sleep(0.5)
            workers(server)[0].kill()
            assert "died" in json.load(slow.getresponse())["error"]
        assert post(server, QUICK).status_code == 200
        with sending(server, SLOW):
            time.sleep(0.5)
        assert post(server, QUICK).status_code == 200
        idle = workers(server)
        idle[0].kill()
        wait_until(lambda: workers(server) not in ([], idle))
        assert post(server, QUICK).status_code == 200


@pytest.mark.slow
@pytest.mark.parametrize("end", [signal.SIGTERM, signal.SIGKILL])
def test_workers_end_with_the_server(end):
    with serving("--jobs", 1) as server:
        assert post(server, QUICK).status_code == 200
        with sending(server, SLOW):
            time.sleep(1)
            children = workers(server)
            server.process.send_signal(end)
            wait_until(lambda: have_ended(children))
        assert children
