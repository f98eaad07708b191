"""Running a job in another process, where a time limit is hard and a crash costs one result.

| File | What it holds |
|---|---|
| `job.py` | what is asked, and what comes back |
| `runner.py` | the way in: `run_one` and `run_in_order` |
| `pool.py`, `cluster.py` | where many jobs run: on this machine, or on a Dask cluster |
| `worker.py`, `serving.py` | one worker process, seen from its parent and from inside |
| `lifeline.py`, `windows.py` | how a worker is made to end with its parent |
"""
