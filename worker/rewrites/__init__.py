"""Easier wordings of a sentence: proposed by rule, and offered only after Lesbar has analysed them."""
