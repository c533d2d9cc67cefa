import threading
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.utils import translation
from PIL import Image

from rules.refusal import Refusal
from sheets.characters.actions import editing
from sheets.models import Colour, Portrait, Status
from sheets.portraits import actions, pictures
from tests.sheets.portraits.test_pictures import BLUE, RED, colour_at, saved
from tests.table import Table, everything, form_data, fresh, text


def photo(colour=RED):
    return SimpleUploadedFile("me.png", saved(Image.new("RGB", (30, 40), colour)))


def send(table, **data):
    seen = table.get(table.owner, "portrait", table.wren).context["form"].initial["seen"]
    return table.post(table.owner, "portrait", table.wren, **{"seen": seen} | data)


def fetch(table, seat, **query):
    return table.get(seat, "picture", table.wren, **query)


def test_each_new_character_gets_the_least_used_colour(table):
    table.post(table.owner, "create", name="Moss", trade="Climb")
    others = [table.character(f"Extra {number}") for number in range(6)]
    assert sorted(table.campaign.characters.values_list("colour", flat=True)) == sorted(Colour)
    table.act(editing.set_status, others[2], Status.DEAD)
    assert table.character("Heir").colour == others[2].colour


def test_a_picture_is_added_replaced_and_removed(table):
    assert send(table, picture=photo(), colour="plum").status_code == 302
    first = fresh(table.wren).portrait_mark
    assert f"picture/?mark={first}" in table.get(table.gm, "portrait", table.wren).text
    send(table, colour="oak")
    assert colour_at(fetch(table, table.other).content, 9, 9) == RED

    send(table, picture=photo(BLUE))
    assert colour_at(fetch(table, table.other).content, 9, 9) == BLUE
    assert fresh(table.wren).portrait_mark not in ("", first)

    send(table, remove="on")
    assert (fresh(table.wren).portrait_mark, fresh(table.wren).colour) == ("", "oak")
    assert not Portrait.objects.exists()
    assert fetch(table, table.other).status_code == 404


def test_only_members_fetch_it(table, client):
    send(table, picture=photo())
    elsewhere = Table()
    assert fetch(table, table.other)["Content-Type"] == "image/webp"
    for visitor in client, elsewhere.client(elsewhere.gm):
        assert visitor.get(table.url("picture", table.wren)).status_code == 404
    assert elsewhere.get(elsewhere.gm, "picture", table.wren).status_code == 404


def test_a_browser_keeps_it_only_under_its_own_mark(table):
    send(table, picture=photo())
    mark = fresh(table.wren).portrait_mark
    kept = fetch(table, table.other, mark=mark)["Cache-Control"]
    assert kept == "private, max-age=31536000, immutable"
    send(table, picture=photo(BLUE))
    assert fetch(table, table.other, mark=mark)["Cache-Control"] == "private, no-cache"


def test_it_is_decoded_outside_the_write_and_only_for_those_who_may(table, monkeypatch):
    depths, clean = [], pictures.clean_upload

    def watched(file):
        depths.append(len(connection.atomic_blocks))
        return clean(file)

    monkeypatch.setattr(pictures, "clean_upload", watched)
    assert table.post(table.other, "portrait", table.wren, picture=photo()).status_code == 403
    send(table, picture=photo())
    assert depths == [len(connection.atomic_blocks)]


def test_uploads_are_read_by_one_thread_and_refused_in_their_own_language():
    readers = set()

    class Upload(BytesIO):
        def read(self, size):
            readers.add(threading.current_thread())
            return super().read(size)

    def refusal(language):
        with translation.override(language), pytest.raises(Refusal) as refused:
            pictures.clean_upload(Upload(b"<svg/>"))
        return str(refused.value)

    with ThreadPoolExecutor(4) as phones:
        assert len(set(phones.map(refusal, ["en", "de", "es", "fr"]))) == 4
    assert len(readers) == 1


def test_a_refused_picture_changes_nothing_and_keeps_the_colour_picked(table):
    send(table, picture=photo())
    before = everything()
    for content in b"<svg/>", b"":
        refused = send(table, picture=SimpleUploadedFile("me.svg", content), colour="rose")
        assert "save it as a JPEG" in text(refused)
        assert form_data(refused)["colour"] == ["rose"]
    assert everything() == before


def test_a_resent_form_does_nothing_and_another_picture_is_not_taken_for_it(table):
    send(table, key="the-same-key", picture=photo())
    table.act(actions.set_picture, table.wren, None)
    assert send(table, key="the-same-key", picture=photo()).status_code == 302
    assert "already sent once" in text(send(table, key="the-same-key", picture=photo(BLUE)))
    assert not Portrait.objects.exists()


def test_an_upload_leaves_a_colour_that_was_changed_meanwhile(table):
    page = form_data(table.get(table.owner, "portrait", table.wren))
    table.act(actions.set_colour, table.wren, "slate")
    assert "Choose the picture again" in text(
        send(table, **page | {"colour": "oak", "picture": photo()})
    )
    assert send(table, **page | {"picture": photo()}).status_code == 302
    assert fresh(table.wren).colour == "slate"


def test_a_face_with_no_picture_shows_the_first_letter(table):
    table.character('"lucky" Jack')
    assert 'aria-hidden="true">L</span>' in table.get(table.gm, "party").content.decode()
