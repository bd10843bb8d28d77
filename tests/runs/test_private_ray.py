"""With stubs in place of Ray's start and of the network. test_runs.py looks at a real Ray's sockets."""

import os
from pathlib import Path
from unittest import mock

import pytest
import ray
from ray import _raylet
from ray._common.usage import usage_lib
from ray._private import services

from rolebridge.runs.private_ray import private_ray


@pytest.fixture
def at_start(monkeypatch):
    """What Ray's own functions answer at the moment of its start, for a user who has switched its guards off."""
    monkeypatch.setenv("RAY_AUTH_MODE", "disabled")
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "1")
    monkeypatch.setattr(services, "node_ip_address_from_perspective", lambda address=None: "the LAN address")
    monkeypatch.setattr(usage_lib, "get_cloud_from_metadata_requests", metadata := mock.Mock(return_value="unknown"))
    seen = {}

    def init(address, **options):
        usage_lib.get_cluster_config_to_report(os.path.expanduser("~/ray_bootstrap_config.yaml"))
        seen.update(
            address=services.resolve_ip_for_localhost(options["_node_ip_address"]),
            mode=_raylet.get_authentication_mode(),
            reports=usage_lib.usage_stats_enabled(),
            metadata_calls=metadata.call_count,
            environment=dict(os.environ),
            workers=options["runtime_env"]["env_vars"],
        )

    monkeypatch.setattr(ray, "init", init)
    with private_ray(2):
        pass
    return seen


def test_it_listens_on_the_loopback_address_only(at_start):
    assert at_start["address"] == "127.0.0.1"
    assert at_start["environment"]["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] == "0"


def test_it_asks_for_a_token(at_start):
    assert at_start["mode"] == _raylet.AuthenticationMode.TOKEN
    assert at_start["environment"]["RAY_AUTH_TOKEN"] == _raylet.AuthenticationTokenLoader.instance().get_raw_token()
    assert at_start["environment"]["RAY_AUTH_TOKEN"]


def test_it_calls_no_one(at_start):
    assert (at_start["metadata_calls"], at_start["reports"]) == (0, False)


def test_the_caller_and_the_workers_keep_their_home_and_settings(at_start):
    assert at_start["environment"]["HOME"] != at_start["workers"]["HOME"] == str(Path.home())
    assert os.environ["RAY_AUTH_MODE"] == "disabled"
