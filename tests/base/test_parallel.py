import itertools
import os
import threading
import time

import pytest

from cpgames import InputError, Timeout
from cpgames._base.budget import Budget
from cpgames._base.parallel import each_in_parallel


def test_results_keep_their_order_and_come_from_other_processes():
    results = each_in_parallel(lambda number: (number, os.getpid()), itertools.count(), jobs=2)
    numbers, processes = zip(*itertools.islice(results, 50), strict=True)
    results.close()
    assert numbers == tuple(range(50))
    assert os.getpid() not in processes


def test_busy_workers_end_with_the_budget():
    with pytest.raises(Timeout):
        list(each_in_parallel(time.sleep, [3600, 3600], jobs=2, budget=Budget(0.1)))


def test_jobs_must_be_positive():
    with pytest.raises(InputError, match="jobs: must be at least 1"):
        list(each_in_parallel(abs, [1], jobs=0))


def test_no_thread_of_the_pool_outlives_it():
    before = set(threading.enumerate())
    assert list(each_in_parallel(abs, [-1, -2], jobs=2)) == [1, 2]
    assert set(threading.enumerate()) <= before
