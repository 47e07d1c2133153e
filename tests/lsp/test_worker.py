import asyncio
from functools import partial
from pathlib import Path

import psutil
import pytest

from hoisql.errors import HoiSQLError
from hoisql.lsp.worker.host import Worker
from hoisql.tasks import Task
from support import jobs
from support.editor import until


@pytest.fixture
async def start_worker(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(jobs.__file__).parents[1]))
    started = []

    async def start(idle_seconds=600, grace_seconds=600):
        worker = Worker(idle_seconds=idle_seconds, niceness=0, grace_seconds=grace_seconds)
        started.append(worker)
        return worker, await worker.run(jobs.process_id, Task())

    yield start
    for worker in started:
        await worker.stop()


async def begin(worker, job):
    reports = []
    running = asyncio.create_task(worker.run(job, Task(lambda *report: reports.append(report))))
    await until(lambda: reports)
    return running


async def test_errors_and_cancelling_leave_the_process_as_it_is(start_worker, capfd):
    worker, pid = await start_worker()
    (await begin(worker, jobs.until_cancelled)).cancel()
    with pytest.raises(HoiSQLError, match="no rows"):
        await worker.run(jobs.refuse, Task())
    with pytest.raises(HoiSQLError, match="unexpected ValueError") as failure:
        await worker.run(partial(jobs.bug, "hunter2"), Task())

    assert await worker.run(jobs.process_id, Task()) == pid
    log = capfd.readouterr().err
    assert "in bug" in log
    assert "hunter2" not in f"{log} {failure.value}"


async def test_a_stuck_job_is_killed_and_the_others_start_again(start_worker):
    worker, pid = await start_worker(grace_seconds=0)
    bystander = await begin(worker, partial(jobs.outlast, pid))
    (await begin(worker, jobs.stuck)).cancel()
    assert await bystander != pid
    await until(lambda: not psutil.pid_exists(pid))


async def test_a_crash_is_reported_and_the_next_job_works(start_worker):
    worker, pid = await start_worker()
    with pytest.raises(HoiSQLError, match="background process stopped"):
        await worker.run(jobs.crash, Task())
    assert await worker.run(jobs.process_id, Task()) != pid


async def test_it_unloads_when_idle(start_worker):
    _, pid = await start_worker(idle_seconds=0)
    await until(lambda: not psutil.pid_exists(pid))
