"""The unrated sentences on which the sketch is distilled from the encoder."""

import random
from pathlib import Path

from worker.training.klexikon import is_table_topic, normalise_topic, read_klexikon, without_brackets
from worker.training.lexica import read_lexica
from worker.training.textcomplexity import rated_sentences

CHILDREN_SENTENCES = 12
ADULT_SENTENCES = 20
_LONGEST = 400


def unlabelled_sentences(data: Path) -> list[str]:
    """A fixed sample from topics that feed no word table and on which no sentence score is judged."""
    judged = {normalise_topic(sentence.article) for sentence in rated_sentences(data)}
    judged |= {normalise_topic(topic.title) for topic in read_lexica(data)}
    sample: list[str] = []
    for topic in read_klexikon(data):
        if is_table_topic(topic.title) or normalise_topic(topic.title) in judged:
            continue
        chance = random.Random(topic.title)
        for article, number in ((topic.children, CHILDREN_SENTENCES), (topic.adult, ADULT_SENTENCES)):
            sentences = [text for paragraph in article for text in paragraph if len(text) <= _LONGEST]
            sample += chance.sample(sentences, min(number, len(sentences)))
    # Wikipedia repeats some sentences under other topics.
    rated = {normalise_topic(without_brackets(sentence.text)) for sentence in rated_sentences(data)}
    return [text for text in dict.fromkeys(sample) if normalise_topic(text) not in rated]
