"""Share the tests among workers: a file stays with one worker, unless its tests are long and independent."""

import gc

import pytest

SPREAD = {"test_claims.py", "test_coverage.py", "test_false_alarms.py"}

# A worker holds every library and every test, and each search for garbage visits them all.
gc.set_threshold(100_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.name not in SPREAD:
            item.add_marker(pytest.mark.xdist_group(f"{item.path.parent.name}-{item.path.stem}"))
