"""The floor in docs/limits.md, held by looking for what is known to be newer.

Each pattern comes with the first version that has it, from MDN's compatibility data.
"""

import re

import pytest
from django.conf import settings
from django.urls import resolve, reverse

from campaign.web.bundles import PARTS
from sheets.tv import actions as tv
from tests.table import fresh

STATIC = settings.ASSETS / "static"
COMMENT = r"/\*[\s\S]*?\*/|(?<!:)//.*"
GUARDED = r"@supports[^{]*\{(?:[^{}]*\{[^{}]*\})*\s*\}"

TOO_NEW_FOR_SAFARI = {
    ".css": {
        r"@media[^{]*(?:[<>=]|not \(| or )": 16.4,
        r"@container|\dcq[whib]|subgrid|overscroll-behavior|overflow[-xy]*: clip": 16,
        r"color-mix\(": 16.2,
        r"(?:lab|lch)\([\d.]+ |--light: [\d.]+[; ]": 16.2,  # lightness that is not a percentage
        r"@property|\dr?lh\b|\(from ": 16.4,
        r"&|:user-(?:in)?valid|:dir\(": 16.5,
        r"(?m)^\s*[^@\s][^{}\n]*\{[^{}]*\{": 16.5,  # a rule inside a rule
        r"(?<!-webkit-hyphens: auto; )(?<!-)hyphens:|:popover-open": 17,
        r"@scope|@starting-style|light-dark\(": 17.4,
        # Only a flex box or a grid can align its content.
        r"\{(?![^}]*(?:flex|grid|row-gap))[^}]*align-content": 17.4,
        r"(?<!center; place)-content: safe ": 17.6,
        r"(?<!-)backdrop-filter|scrollbar-(?:width|gutter|color)": 18,
        r"text-decoration: [\w-]+ [^}]|field-sizing|anchor-name": 26,
    },
    ".js": {
        r"AbortSignal\.|\.requestSubmit\(|\.showPicker\(": 16,
        r"\.(?:toSorted|toReversed|toSpliced|with)\(": 16,
        r"\(\?<[=!]|static \{|FormData\([^()]*,|\.fromAsync\(": 16.4,
        r"Popover\(|URL\.(?:canParse|parse)|\.(?:union|intersection|difference)\(": 17,
        r"\.(?:groupBy|withResolvers|checkVisibility)\(": 17.4,
        r"startViewTransition|requestIdleCallback|\.(?:keys|values|entries)\(\)\.\w": 18,
    },
}
TOO_NEW_FOR_A_TV = {
    ".css": {
        r"\benv\(|scroll-(?:padding|margin|snap)|conic-gradient": 69,
        r"gradient\([^;]*(?:\)|#\w+|transparent) [\d.]+%? [\d.]+%?": 71,  # a stop with two places
        r"\b(?:min|max|clamp)\(": 79,
        r"overflow-wrap: anywhere": 80,
        r"(?<!-webkit-appearance: none; )(?<!-)appearance:": 84,
        r"\{(?![^}]*display: (?:inline-)?grid)[^}]*\bgap:": 84,  # in a flex box
        r":focus-visible|::marker": 86,
        r"\binset[-\w]*:|(?:margin|padding|border)-(?:inline|block)|text-underline-offset": 87,
        r":(?:is|where)\(|[{;] ?aspect-ratio:|:not\([^)]*[ ,>]": 88,
        r"::file-selector-button|text-decoration-thickness": 89,
        r"accent-color|(?:align|justify|place)-\w+: (?:start|end)": 93,
        r"@layer": 99,
        r"[{;] ?(?:rotate|scale|translate):": 104,
        r":has\(": 105,
        r"\d[dsl]v[wh]": 108,
        r"\b(?:ok)?(?:lab|lch)\(": 111,
    },
    ".js": {
        r"\.flat(?:Map)?\(|toggleAttribute": 69,
        r"globalThis|queueMicrotask": 71,
        r"\bclass\b[^{]*\{\s*(?:static |#?\w+ ?[=;])": 72,  # a field
        r"fromEntries|matchAll": 73,
        r"\d_\d": 75,
        r"allSettled": 76,
        r"\?\.|\?\?": 80,
        r"\|\|=|&&=|replaceAll|Promise\.any": 85,
        r"replaceChildren": 86,
        r"\.at\(|Object\.hasOwn\(": 92,
        r"findLast|structuredClone": 97,
    },
}


def too_new(files, features):
    found = []
    for file in files:
        source = re.sub(GUARDED, "", re.sub(COMMENT, "", file.read_text()))
        for pattern, version in features[file.suffix].items():
            found += [
                f"{file.relative_to(STATIC)}: {used!r} needs {version}"
                for used in re.findall(pattern, source)
            ]
    return found


@pytest.mark.parametrize("kind", TOO_NEW_FOR_SAFARI)
def test_every_page_works_in_safari_15_4(kind):
    assert too_new(STATIC.rglob(f"*{kind}"), TOO_NEW_FOR_SAFARI) == []


def test_all_that_a_tv_loads_works_in_chromium_68(table, client):
    table.act(tv.switch_on)
    page = client.get(reverse("tv", args=[fresh(table.campaign).tv_code]))
    names = []
    for path in re.findall(r'(?:href|src)="([^"?]+\.(?:css|js))[?"]', page.text):
        if path.startswith(settings.STATIC_URL):
            names.append(path.removeprefix(settings.STATIC_URL))
        else:
            names += PARTS[resolve(path).kwargs["name"]]
    assert {"tv/tv.css", "tv/tv.js"} < set(names)
    assert too_new([STATIC / name for name in names], TOO_NEW_FOR_A_TV) == []
