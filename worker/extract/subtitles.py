"""SRT and WebVTT. A cue ends where the screen is full, so sentences run on from one cue to the next."""

import html
import re
from collections.abc import Iterator

import webvtt
from webvtt.errors import MalformedCaptionError, MalformedFileError

from shared import limits
from shared.errors import InputError
from worker.extract.assembly import assemble
from worker.extract.blocks import Block
from worker.extract.cleaning import visible
from worker.extract.lines import Ending, Line, is_closed
from worker.extract.markers import split_label
from worker.extract.refusals import damaged, too_many_passages, truncated

_NAME = "subtitle file"
_CUE_WITH_TEXT = re.compile(r"^ {0,9}\d[^\n>]{0,40}-->.*\n(?=[^\S\n]*\S)", re.MULTILINE)
# The file ends inside a cue's times.
_CUT_OFF = re.compile(r"\n\n(?:\d+\n)?\d\d:\d\d[\d:,. >-]*\Z")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]{1,100})>")
# Ruby text, tags, the times of single words, and SubStation's '{\an8}'. The '<' of '3 < 5' is text.
_MARKUP = re.compile(r"<rt>[^<]*|</?[a-zA-Z][^<>]*>|<\d[\d:.]*>|\{\\[^{}]*\}|[♪♫]")
# '[Musik]' anywhere. '(lacht)' and '* Tür knallt *' only as a whole line or in front of a sentence.
_SOUND = re.compile(r"\[[^\[\]]{1,100}\]|^(?:\([^()]{1,100}\)|\* [^*]{1,100} \*)(?=$| [A-ZÄÖÜ][a-zäöüß]* )")
_DASH = re.compile(r"(?:[-–—]|>>) ?")
_INNER_DASH = re.compile(r"(?<=[.!?…]) (?=- ?[A-ZÄÖÜ])")
_TRAILS_OFF = re.compile(r" ?(?:…|\.\.\.)$")
_RESUMES = re.compile(r"^(?:…|\.\.\.) ?")
# Seconds of silence that end a paragraph, and that end even an unfinished sentence.
_PAUSE, _LONG_PAUSE = 2, 10
# Speech recognition writes no full stops. Nobody speaks this many words a sentence.
_MOST_WORDS_A_SENTENCE = 100


def extract_subtitles(text: str) -> list[Block]:
    lines: list[Line] = []
    spoken: Line | None = None
    speaker = ""
    for words, voice, silence in _cue_lines(_cues(text)):
        is_finished = spoken is None or is_closed(spoken.text) or silence > _LONG_PAUSE
        dash = _DASH.match(words)
        # A wrapped line may also start with the dash of an aside: '– wie immer –'.
        is_turn = bool(dash and (is_finished or words[0] in "->")) or voice not in ("", speaker)
        words = words[dash.end() :] if dash and is_turn else words
        sounds = [Line(sound, "caption", Ending.STOP) for sound in _SOUND.findall(words)]
        words = _SOUND.sub("", words).strip()
        label = words[: split_label(words)]
        if spoken and (is_turn or label.isupper() or (is_finished and (label or silence > _PAUSE))):
            spoken.ending = Ending.STOP
        elif spoken and (_RESUMES.match(words) or words[:1].islower()):
            # 'Ich glaube, ...' / '... dass er kommt.'
            spoken.text, words = _TRAILS_OFF.sub("", spoken.text), _RESUMES.sub("", words)
        if voice not in ("", speaker):
            lines.append(Line(f"{voice}:", "speaker", Ending.STOP))
            speaker = voice
        lines += sounds
        if words:
            spoken = Line(words, ending=Ending.WRAP)
            lines.append(spoken)
    _check_is_punctuated(lines)
    return assemble(lines)


def _cues(text: str) -> list[webvtt.Caption]:
    text = visible(text).replace("\r\n", "\n").replace("\r", "\n").lstrip()
    if not text:
        raise InputError("empty_file", "The file is empty. Copy or upload it again.")
    if text.count("\n") > 2 * limits.MAX_LINES:
        raise too_many_passages()
    if _CUT_OFF.search(text[-100:]):
        raise truncated(_NAME)
    form = "vtt" if text.startswith("WEBVTT") else "srt"
    try:
        cues = webvtt.from_buffer([line.rstrip() or line for line in text.split("\n")], form).captions
    except (MalformedFileError, MalformedCaptionError):
        raise damaged(_NAME) from None
    # The library passes over a cue whose times it cannot read.
    if sum(bool(cue.raw_text.strip()) for cue in cues) < len(_CUE_WITH_TEXT.findall(text)):
        raise damaged(_NAME)
    return cues


def _cue_lines(cues: list[webvtt.Caption]) -> Iterator[tuple[str, str, int]]:
    """Each line without markup, the voice that it names, and the seconds of silence before it."""
    last_line, end = "", 0
    for cue in cues:
        silence = cue.start_in_seconds - end
        # Rolling captions show the last line again, above the new one or for an instant by itself.
        rolls = not silence and (len(cue.lines) > 1 or cue.start_in_seconds == cue.end_in_seconds)
        end = cue.end_in_seconds
        for line in cue.lines:
            pieces = ["", *_VOICE.split(line)]
            for voice, piece in zip(pieces[::2], pieces[1::2], strict=True):
                words = " ".join(html.unescape(_MARKUP.sub("", piece)).split())
                if (words or voice) and not (rolls and words == last_line):
                    for turn in _INNER_DASH.split(words):
                        yield turn, html.unescape(voice).strip(), silence
                        silence = 0
                if words:
                    last_line, rolls = words, False


def _check_is_punctuated(lines: list[Line]) -> None:
    text = " ".join(line.text for line in lines if line.kind == "paragraph")
    if text.count(" ") > _MOST_WORDS_A_SENTENCE * (1 + len(re.findall(r"[.!?](?!\w)", text))):
        raise InputError(
            "unpunctuated_subtitles",
            "The subtitles have almost no full stops, so sentences cannot be told apart. Add them first.",
        )
