"""Tags and labels from the model that German grammar rules out."""

from worker.german.conjugation import Verbs, is_form_of
from worker.german.tags import AUXILIARIES_AND_MODALS, FINITE
from worker.parse.sentence import ROOT
from worker.parse.spacy.tiger import TigerTree

# The participle of a plain verb, and of one that begins with 'ge'.
_SHARED_PARTICIPLES = {
    "gedacht": ("denken", "gedenken"),
    "gefallen": ("fallen", "gefallen"),
    "gehört": ("hören", "gehören"),
    "geraten": ("raten", "geraten"),
    "gestanden": ("stehen", "gestehen"),
}


def repair(tree: TigerTree, verbs: Verbs) -> None:
    if "oc" in tree.labels:
        for index, label in enumerate(tree.labels):
            if label == "oc" and tree.tags[tree.heads[index]] in AUXILIARIES_AND_MODALS:
                _retag_complement(tree, index, verbs)
    if FINITE.isdisjoint(tree.tags):
        _retag_root(tree, verbs)
    if "NE" in tree.tags and "cj" in tree.labels:
        _retag_joined_verbs(tree, verbs)
    if "ihr" in tree.forms:
        _relabel_ihr(tree, verbs)


def _dependents(tree: TigerTree, index: int, *labels: str) -> list[int]:
    return [child for child, head in enumerate(tree.heads) if head == index and tree.labels[child] in labels]


def _retag_complement(tree: TigerTree, index: int, verbs: Verbs) -> None:
    """What an auxiliary or modal governs is an infinitive or participle, unless it has its own subject."""
    tag, auxiliary = tree.tags[index], tree.heads[index]
    if tag not in ("VVFIN", "VAFIN", "VMFIN", "ADJD", "VVPP") or (
        tag == "VVPP" and tree.forms[index][-1] != "n"
    ):
        return
    moods = {reading.mood for reading in verbs.readings(tree.forms[index].lower())}
    if tag == "VVPP":
        # 'Er wird den Termin vergessen' has an object, so it is no passive.
        is_werden = tree.tags[auxiliary] == "VAFIN" and is_form_of(tree.forms[auxiliary], ("werden",))
        is_past = tree.forms[auxiliary].lower().startswith("wurde")
        if "Inf" in moods and is_werden and not is_past and _dependents(tree, index, "oa"):
            tree.tags[index] = "VVINF"
    elif not _dependents(tree, index, "sb", "ep", "cp"):
        if "Part" in moods and (tree.tags[auxiliary][1] == "A" or "Inf" not in moods):
            tree.tags[index] = "VVPP"
        elif "Inf" in moods:
            tree.tags[index] = "VVINF"


def _retag_root(tree: TigerTree, verbs: Verbs) -> None:
    """In 'Viele Menschen glauben.' the model finds a subject but no finite verb."""
    root = tree.heads.index(ROOT)
    objects = _dependents(tree, root, "oa")
    has_subject = _dependents(tree, root, "sb") or any(tree.morphs[i].get("Case") == "Nom" for i in objects)
    is_closed = tree.forms[-1] in (".", "?", "!")
    if (
        has_subject
        and is_closed
        and any(reading.mood == "Ind" for reading in verbs.readings(tree.forms[root]))
    ):
        tree.tags[root] = "VVFIN"


def _retag_joined_verbs(tree: TigerTree, verbs: Verbs) -> None:
    """In 'Du radelst und joggst' the model takes the rare verb for a name."""
    for index, tag in enumerate(tree.tags):
        if tag == "NE" and tree.labels[index] == "cj" and tree.forms[index].islower():
            first = tree.heads[index]
            first = tree.heads[first] if tree.labels[first] == "cd" else first
            if tree.tags[first] in FINITE and any(r.mood == "Ind" for r in verbs.readings(tree.forms[index])):
                tree.tags[index] = "VVFIN"


def choose_verbs_of_participles(tree: TigerTree) -> None:
    """'hat gefallen' comes from 'gefallen' and 'ist gefallen' from 'fallen'. It needs the other lemmas."""
    if _SHARED_PARTICIPLES.keys().isdisjoint(tree.forms):
        return
    for index, form in enumerate(tree.forms):
        if form in _SHARED_PARTICIPLES and tree.tags[index] == "VVPP":
            tree.lemmas[index] = _SHARED_PARTICIPLES[form][_is_verb_with_ge(tree, index)]


def _is_verb_with_ge(tree: TigerTree, index: int) -> bool:
    first = index
    while tree.labels[first] in ("cj", "cd") and tree.heads[first] != ROOT:
        first = tree.heads[first]
    head = tree.heads[first]
    auxiliary = tree.lemmas[head] if head != ROOT else ""
    # The model hangs objects on the participle or on its auxiliary.
    children = [
        child for child, parent in enumerate(tree.heads) if parent in (index, head) and child != first
    ]
    labels = {tree.labels[child] for child in children}
    lemmas = {tree.lemmas[child] for child in children}
    has_dative = "da" in labels or not lemmas.isdisjoint(("mir", "dir", "ihm", "ihnen"))
    match tree.forms[index]:
        case "gefallen":
            return auxiliary == "haben" or (auxiliary != "sein" and has_dative)
        case "geraten":
            return auxiliary == "sein" or (auxiliary not in ("haben", "werden") and "in" in lemmas)
        case "gehört":
            is_part = "oa" not in labels and not lemmas.isdisjoint(("zu", "dazu"))
            is_owned = has_dative and "oc" not in labels
            return auxiliary == "haben" and (is_part or is_owned)
        case "gestanden":
            return auxiliary == "werden" or (auxiliary == "haben" and not labels.isdisjoint(("oa", "oc")))
        case _:
            return "og" in labels


def relabel_subjects_of_commands(tree: TigerTree) -> None:
    """In 'gib das Blatt ab' the noun is the object."""
    for index, label in enumerate(tree.labels):
        if label == "sb" and tree.tags[index] == "NN" and tree.tags[tree.heads[index]] == "VVIMP":
            tree.labels[index] = "oa" if index > tree.heads[index] else "vo"


def _relabel_ihr(tree: TigerTree, verbs: Verbs) -> None:
    """'ihr' is never accusative, so in 'Was macht ihr?' it is the subject."""
    index = tree.forms.index("ihr")
    verb = tree.heads[index]
    if tree.labels[index] != "oa" or verb != index - 1:
        return
    subjects = _dependents(tree, verb, "sb")
    agrees = any(reading.agreement == "2Plur" for reading in verbs.readings(tree.forms[verb].lower()))
    if agrees and all(tree.forms[subject].lower() == "was" for subject in subjects):
        tree.labels[index] = "sb"
        for subject in subjects:
            tree.labels[subject] = "oa"
