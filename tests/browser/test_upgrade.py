"""A tab that was open, with rolls waiting, when the first release was upgraded."""

from tests.browser.pages import all_sent, rolled


def test_what_the_first_release_left_waiting_lands_once_and_in_order(phone, table):
    sheet = phone(table.owner, table.url("sheet", table.wren))
    write = {"url": table.url("roll", table.wren), "label": "Roll", "page": sheet.url}
    left = [
        write | {"key": f"waiting-{name}", "body": [["other", name]]} for name in ("Sail", "Dig")
    ]
    table.post(table.owner, "roll", table.wren, key="waiting-Sail", other="Sail")  # answer lost

    sheet.evaluate("left => sessionStorage.outbox = JSON.stringify(left)", left)
    sheet.reload()
    all_sent(sheet)

    assert rolled(table) == ["Sail", "Dig"]
    assert sheet.evaluate("sessionStorage.outbox") == "[]"
