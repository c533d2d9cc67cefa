from django import template

from sheets.book.offering import has_private_notes

register = template.Library()
register.filter(has_private_notes)
