"""A page's forms and links, as a browser would read them."""

from dataclasses import dataclass, field, replace
from html.parser import HTMLParser
from urllib.parse import parse_qs, urljoin, urlsplit

TYPED = {"text", "search", "password", "textarea"}


@dataclass
class Form:
    method: str = "get"
    action: str = ""
    values: dict = field(default_factory=dict)  # name: the values that it sends if left alone
    inputs: dict = field(default_factory=dict)  # name: its attributes
    buttons: list = field(default_factory=list)


class Page(HTMLParser):
    def __init__(self, url, html):
        super().__init__()
        self.url, self.by_id, self.form, self.open = url, {}, None, None
        self.markup = set()  # the names of all tags and attributes
        self.parameters = set()  # the names in its links' query strings
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        said = dict(attributes)
        self.markup |= {tag, *said}
        if link := said.get("href"):
            self.parameters |= set(parse_qs(urlsplit(link).query))
        if tag == "form":
            self.form = self.by_id.setdefault(said.get("id", len(self.by_id)), Form())
            self.form.method = said.get("method", "get")
            self.form.action = urljoin(self.url, said.get("action") or "")
        form = self.by_id.setdefault(said["form"], Form()) if "form" in said else self.form
        if not form:
            return
        if tag == "button" and said["type"] == "submit" and "disabled" not in said:
            form.buttons.append(said)
        elif tag == "option" and self.open is not None and ("selected" in said or not self.open):
            self.open[:] = [said.get("value") or ""]
        elif tag in ("input", "select", "textarea") and "name" in said:
            kind = said.setdefault("type", "text" if tag == "input" else tag)
            form.inputs[said["name"]] = said
            values = form.values.setdefault(said["name"], [])
            if tag != "input":
                self.open = values
            elif "checked" in said or kind not in ("checkbox", "radio", "file"):
                values.append(said.get("value", "on" if kind == "checkbox" else ""))

    def handle_data(self, data):
        if self.lasttag == "textarea" and self.open is not None:
            self.open.append(data.removeprefix("\n"))

    def handle_endtag(self, tag):
        if tag == "form":
            self.form = None
        elif tag in ("select", "textarea"):
            self.open = None

    def forms(self):
        """One for each button, since a button can add a value or change the address."""
        for form in self.by_id.values():
            for button in form.buttons if form.method != "dialog" else ():
                pressed = {button["name"]: [button.get("value", "")]} if "name" in button else {}
                action = urljoin(self.url, button.get("formaction", form.action))
                yield replace(form, action=action, values=form.values | pressed)
