"""The one account of what happened: the net change that still stands, as any member may know it.

Recaps, the timeline, records, moments, the book and Discord all tell what they read here.
"""
