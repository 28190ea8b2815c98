"""Every feature through each interface that users call, on a small input and one ten times as large."""
