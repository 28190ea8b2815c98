"""spaCy's German model, run on NumPy arrays.

spaCy exports the model once. Running it here gives the same tags and trees in a fraction of the time: each
word type is embedded once, matrix products go to NumPy's BLAS, and no Doc or vocabulary grows on the way.
"""
