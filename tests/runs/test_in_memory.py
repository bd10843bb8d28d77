import os

import pytest
from made_up_jobs import recipe, records

from rolebridge import Engine
from rolebridge.runs import machine
from rolebridge.runs.in_memory import InMemory


@pytest.fixture
def job(monkeypatch):
    monkeypatch.setattr(machine, "room_for_workers", lambda: 2)
    with InMemory(Engine(), recipe(), lambda: recipe().make("cpu")) as job:
        yield job


def ran_here(job, characters):
    chunk = records(*["x" * 100] * (characters // 100))
    results = list(job.results(chunk))
    assert [name for name, _ in results] == [record.id for record in chunk]
    [here] = {process == os.getpid() for _, process in results}
    return here


def test_small_chunks_stay_in_this_process_however_many_come(job):
    assert all(ran_here(job, 1000) for _ in range(200))


@pytest.mark.slow
def test_a_large_chunk_goes_to_workers(job):
    assert not ran_here(job, 60_000)


@pytest.mark.slow
def test_workers_take_over_once_the_input_has_been_long(job):
    assert [ran_here(job, 20_000) for _ in range(5)] == [True, True, True, False, False]
