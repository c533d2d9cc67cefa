"""The table on a TV or over a stream, by a link that needs no seat and changes nothing."""
