"""`lesbar analyze`: finding the inputs, running them, and writing the results."""
