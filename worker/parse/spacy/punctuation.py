"""Where Universal Dependencies hang a punctuation mark: on the unit that it sets off."""

from worker.parse.sentence import ROOT

_CLOSERS = {
    "(": ")",
    "[": "]",
    "„": '“”"',
    "‚": "‘’'",
    "»": "«",
    "«": "»",
    "›": "‹",
    '"': '"“”',
    "“": "”",
    "``": "''",
}
_SET_OFF = frozenset(
    {
        "acl",
        "acl:relcl",
        "advcl",
        "appos",
        "ccomp",
        "conj",
        "csubj",
        "csubj:pass",
        "discourse",
        "parataxis",
        "vocative",
        "xcomp",
    }
)


def attach_marks(forms: list[str], heads: list[int], relations: list[str], marks: list[int]) -> None:
    """`marks` are the positions of the punctuation, on which nothing depends."""
    root, size = heads.index(ROOT), len(heads)
    if marks == [size - 1]:
        heads[-1] = root
        return
    is_mark = set(marks)
    paired = _attach_pairs(forms, heads, marks)
    words = [index for index in range(size) if index not in is_mark]
    for passed, mark in enumerate(marks):
        if mark in paired:
            continue
        before = mark - passed
        if before in (0, len(words)):
            heads[mark] = root
            continue
        # The largest units that end and begin here.
        left, right = words[before - 1], words[before]
        while ROOT < heads[left] < mark:
            left = heads[left]
        while heads[right] > mark:
            right = heads[right]
        if relations[right] in _SET_OFF and not (relations[left] in _SET_OFF and heads[left] == right):
            heads[mark] = right
        else:
            heads[mark] = (
                left if relations[left] in _SET_OFF or heads[right] == ROOT or heads[left] == right else right
            )


def _attach_pairs(forms: list[str], heads: list[int], marks: list[int]) -> set[int]:
    """Brackets and quotation marks hang on the head of what they enclose."""
    paired: set[int] = set()
    opened: list[int] = []
    is_mark = set(marks)
    for mark in marks:
        if opened and forms[mark] in _CLOSERS[forms[opened[-1]]]:
            start = opened.pop()
            tops = [i for i in range(start + 1, mark) if not start < heads[i] < mark and i not in is_mark]
            if tops:
                heads[start] = heads[mark] = max(tops, key=lambda top: (heads[top] == ROOT, heads.count(top)))
                paired |= {start, mark}
        elif forms[mark] in _CLOSERS:
            opened.append(mark)
    return paired
