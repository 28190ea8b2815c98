"""The printable report: one HTML file that needs no script and no other file."""

from shared.report.render import render_report

__all__ = ["render_report"]
