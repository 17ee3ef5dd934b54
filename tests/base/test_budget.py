import threading

import pytest

from cpgames._base.budget import Budget
from cpgames._base.errors import Timeout


def test_a_spent_budget_raises():
    with pytest.raises(Timeout):
        Budget(0).check()


def test_a_share_ends_with_its_parent():
    cancel = threading.Event()
    share = Budget(None, cancel).share(100)
    assert share.remaining > 99
    cancel.set()
    assert share.remaining == 0
