import re

import pytest

# A word is followed by its lemma in brackets.
SENTENCES = """
Gib[geben] mir die Äpfel[Apfel].
Die Mütter[Mutter] sitzen mit den Kindern[Kind] auf den Bänken[Bank].
Die Leute[Leute] fahren in den Ferien[Ferien] zu ihren Eltern[Eltern].
Ich helfe dem Studenten[Student] und kenne seinen Namen[Name].
Der Junge[Junge] kennt viele Franzosen[Franzose].
Wir sehen Lieblingsapfelbäume[Lieblingsapfelbaum] und Tier-Arten[Tier-Art].
Ein Angestellter[Angestellte] spricht mit den Jugendlichen[Jugendliche].
Ich wünsche dir etwas Gutes[Gute].
Die Bauern pflanzen Mais[Mais].
Das Reisen[Reisen] macht Spaß, aber lange Reisen[Reise] sind teuer.
Mir hat es gefallen[gefallen].
Er ist gefallen[fallen].
Das Haus hat meinem Opa gehört[gehören].
Das hat zu Polen gehört[gehören].
Ich habe Musik gehört[hören].
Ich habe von ihm gehört[hören].
Er ist in Not geraten[geraten].
Sie hat mir geraten[raten] zu gehen.
Er hat die Tat gestanden[gestehen].
Er hat im Regen gestanden[stehen].
Er sann[sinnen] auf Rache und schalt[schelten] den Jungen[Junge].
Schalt[schalten] das Licht aus!
Der Schnee stob[stieben].
Sie gebar[gebären] einen Sohn.
Er verwarf[verwerfen] den Plan.
Er wußte[wissen], daß[dass] der Fluß[Fluss] naß[nass] ist, und küßte[küssen] sie.
Die grosse[groß] Strasse[Straße] ist leer[leer].
Du radelst[radeln] und joggst[joggen].
Was esst[essen] ihr?
Der dunklere[dunkel] Mantel ist teurer[teuer] als der älteste[alt] Hut.
Er ist am größten[groß], und sie ist jünger[jung].
Das ist besser[gut] und dauert länger[lang].
Ein schöner[schön] Tag und ein später[spät] Gast.
Der müde[müde] Gast isst ein leckeres[lecker] Brot.
Kreuzen[kreuzen] Sie an.
Fragen[fragen] Sie Ihren Partner.
Runde[runden] auf zwei Stellen[Stelle].
Teile[teilen] durch drei.
Teile[Teil] des Körpers[Körper]
Spiele[Spiel] für Kinder
Runde[rund] Tische sind schön.
Liebe[lieb] Anna, wie geht es dir?
Lieber[lieb] Tom, ich komme morgen.
WICHTIGE[wichtig] WÖRTER[Wort]
Eier[Ei]
Würstchen[Würstchen]
"""
MARKED = re.compile(r"([\w-]+)\[(.+?)\]")


@pytest.mark.parametrize("line", SENTENCES.strip().splitlines())
def test_lemmas(parser, line):
    expected = MARKED.findall(line)
    (sentence,) = parser.parse([MARKED.sub(r"\1", line)])
    assert [
        (token.form, token.lemma) for token in sentence.tokens if token.form in dict(expected)
    ] == expected
