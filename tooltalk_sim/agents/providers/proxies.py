"""Chooses the proxy for a URL, as the environment says."""

from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from socket import inet_aton
from urllib.parse import urlsplit

from tooltalk_sim.errors import InputError


def proxy_for(url: str) -> str | None:
    """Looked up once. aiohttp's own `trust_env` would read the environment and .netrc on every request."""
    from urllib.request import getproxies, proxy_bypass

    parts, proxies = urlsplit(url), getproxies()
    host = (parts.hostname or "").rstrip(".")
    if f".{host}".endswith(".localhost") or proxy_bypass(parts.netloc.rpartition("@")[2]):
        return None
    if (address := _address(host)) is not None:
        if address.is_loopback or address.is_unspecified:
            return None
        for entry in proxies.get("no", "").split(","):
            with suppress(ValueError):
                if address in ip_network(entry.strip(), strict=False):
                    return None
    if not (proxy := proxies.get(parts.scheme) or proxies.get("all")):
        return None
    if proxy.lower().startswith("socks"):
        raise InputError("A SOCKS proxy cannot be used. Set HTTPS_PROXY to an HTTP proxy, or add the host to NO_PROXY.")
    return proxy if "://" in proxy else f"http://{proxy}"


def _address(host: str) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError, OSError):
        address = ip_address(host if ":" in host else inet_aton(host))
        return getattr(address, "ipv4_mapped", None) or address
    return None
