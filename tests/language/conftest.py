import pytest

from encoders import limits
from tests.fuzz import expressions


@pytest.fixture
def usual_limit(monkeypatch):
    """In place of the fuzzer's low limit on steps."""
    monkeypatch.setattr(expressions, "FEW_STEPS", limits.UNROLLED_STEPS)
