from django import template

from sheets.book.offering import is_offered

register = template.Library()
register.filter("offers_book", is_offered)
