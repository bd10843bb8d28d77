"""A Ray for one run on this machine: on the loopback address only, behind a token, and calling no one.

``ray.init``'s own options do not give that. It exchanges 127.0.0.1 for the LAN address unless clusters are
switched off. And its usage module asks the clouds' metadata addresses where it is before it looks at the
opt-out, unless the home folder holds a cluster's description.
"""

from __future__ import annotations

import logging
import os
import secrets
import site
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import ray
from ray._private import ray_constants
from ray._raylet import AuthenticationTokenLoader, Config  # type: ignore[attr-defined]

from rolebridge.runs.environment import variables

LOOPBACK = "127.0.0.1"
_CLUSTER_DESCRIPTION = "ray_bootstrap_config.yaml"
_HOME_VARIABLES = ("HOME", "USERPROFILE")
_SWITCHES = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_AUTH_MODE": "token", "RAY_USAGE_STATS_ENABLED": "0"}
_TOKEN_BYTES = 32


def _token() -> str:
    """The user's own token, or a new one. Ray keeps one token for the life of a process, so a new one stays set."""
    Config.initialize("")  # Ray read the switches when it was imported
    loader = AuthenticationTokenLoader.instance()
    if not loader.has_token(ignore_auth_mode=True):
        os.environ["RAY_AUTH_TOKEN"] = secrets.token_hex(_TOKEN_BYTES)
        loader.reset_cache()
    return str(loader.get_raw_token())


@contextmanager
def _without_clusters() -> Iterator[None]:
    """For this process, which read the switch when it imported Ray."""
    before = ray_constants.ENABLE_RAY_CLUSTER
    ray_constants.ENABLE_RAY_CLUSTER = False
    try:
        yield
    finally:
        ray_constants.ENABLE_RAY_CLUSTER = before


@contextmanager
def private_ray(cores: int) -> Iterator[None]:
    own_home = dict.fromkeys(_HOME_VARIABLES, str(Path.home()))
    with (
        tempfile.TemporaryDirectory() as home,
        variables(_SWITCHES),
        _without_clusters(),
    ):
        Path(home, _CLUSTER_DESCRIPTION).write_text("provider: {type: local}\n")
        inherited = dict.fromkeys(_HOME_VARIABLES, home)
        inherited |= {"RAY_AUTH_TOKEN": _token(), "PYTHONUSERBASE": site.getuserbase()}
        try:
            with variables(inherited):
                ray.init(
                    "local",
                    num_cpus=cores,
                    include_dashboard=False,
                    logging_level=logging.ERROR,
                    log_to_driver=False,
                    runtime_env={"env_vars": own_home},  # the workers find the user's caches
                    _node_ip_address=LOOPBACK,
                )
            yield
        finally:
            ray.shutdown()
