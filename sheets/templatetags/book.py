from django import template

from sheets.book.offering import has_private_notes, is_offered

register = template.Library()
register.filter("offers_book", is_offered)
register.filter(has_private_notes)
