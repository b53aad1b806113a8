"""Keeps out other sites' pages, which a browser would otherwise let reach a server on this machine."""

from collections.abc import Iterable
from ipaddress import ip_address
from urllib.parse import urlsplit

from gistree.web.messages import RequestError


class Hosts:
    def __init__(self, address: str, allowed: Iterable[str]) -> None:
        self._address = address.lower()
        self._allowed = {_name(each.rpartition("//")[2]) for each in allowed} - {""}

    def check(self, host: str, origin: str | None) -> None:
        name = _name(host)
        if not (name in self._allowed or self._is_own(name)):
            raise RequestError(403, f"the Host {host!r} is not allowed; see --allow-host")
        if origin is not None:
            site = origin.partition("://")[2]
            # A proxy may put its own Host in place of the name that the browser used.
            if site.lower() != host.lower() and _name(site) not in self._allowed:
                raise RequestError(403, f"requests from pages of {origin!r} are not allowed")

    def _is_own(self, name: str) -> bool:
        """Another site can point a name of its own at this machine, but not an address."""
        try:
            return ip_address(name).is_loopback or not is_loopback(self._address)
        except ValueError:
            return name in ("localhost", self._address)


def is_loopback(address: str) -> bool:
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return address.lower() == "localhost"


def _name(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""
