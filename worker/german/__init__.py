"""What is true of the language: tags, spelling, verb forms, lemmas, syllables and word lists."""
