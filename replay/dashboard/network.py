"""This computer's addresses, names and free ports."""

import socket
from contextlib import suppress

import ifaddr

from replay.problems import refusal

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
FIRST_PORT = 8501
_LOOPBACK_NAMES = ("localhost", LOOPBACK, "[::1]")


def own_address() -> str | None:
    """Asks the system which address it would send from. Connecting a UDP socket sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return None


def own_host_names(listening_on: str | None) -> list[str]:
    """All that may stand after `http://` in a link to a server that listens on this address."""
    if listening_on in _LOOPBACK_NAMES:
        return list(_LOOPBACK_NAMES)
    full_name = socket.gethostname()
    short_name = full_name.partition(".")[0]
    names = [*_LOOPBACK_NAMES, listening_on or EVERY_INTERFACE, full_name, short_name, f"{short_name}.local"]
    for adapter in ifaddr.get_adapters():
        for address in adapter.ips:
            names.append(address.ip if isinstance(address.ip, str) else f"[{address.ip[0]}]")
    return names


def is_listening(address: str, port: int) -> bool:
    with suppress(OSError), socket.create_connection((address, port), timeout=0.2):
        return True
    return False


def free_port(address: str, wanted: int | None) -> int:
    if not _can_listen(address, port=0):  # port 0 is any free port
        raise refusal("not_our_address", path="--address", text=address)
    for port in [wanted] if wanted else range(FIRST_PORT, FIRST_PORT + 100):
        if _can_listen(address, port):
            return port
    raise refusal("port_taken", port=wanted or FIRST_PORT)


def _can_listen(address: str, port: int) -> bool:
    # A TypeError is how `socket` refuses a name that no host could have.
    with suppress(OSError, TypeError), socket.create_server((address, port)):
        return True
    return False
