import pytest

from sheets.fields.actions import layout


@pytest.fixture
def fields(table):
    """The old-school set, by name."""
    return {field.name: field for field in table.act(layout.add_old_school)}
