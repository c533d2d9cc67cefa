"""The game itself, with no Django and no I/O. Codes such as L2 name rules in docs/rules.md."""
