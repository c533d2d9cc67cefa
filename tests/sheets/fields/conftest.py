import pytest

from sheets.fields import actions


@pytest.fixture
def fields(table):
    """The old-school set, by name."""
    return {field.name: field for field in table.act(actions.add_old_school)}
