"""What a class is handed: the text with its new words and grammar, and the word list."""
