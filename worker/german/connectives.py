"""German connectives by their most usual sense.

'da/KOUS' is one only with that STTS tag. 'auch wenn' needs its words side by side, and 'zwar ... aber' in
that order within a sentence. Where several match, the longest counts, once.
"""

CONNECTIVES = {
    "additive": """
        und, sowie/KON, außerdem, zudem, ferner/ADV, überdies, ebenfalls, ebenso, gleichfalls, weiterhin,
        obendrein, zusätzlich/ADJD, zusätzlich/ADV, daneben, desgleichen, darüber hinaus, des weiteren,
        hinzu kommt, sowohl ... als auch, sowohl ... wie auch, nicht nur ... sondern auch,
        nicht nur ... sondern, weder ... noch
    """,
    "adversative": """
        aber, sondern, jedoch, doch/KON, hingegen, dagegen, dahingegen, demgegenüber, wohingegen, wogegen,
        stattdessen, vielmehr, andererseits, indes, indessen, anstatt, statt/KOUI, statt dass, anstatt dass,
        im gegensatz dazu, im gegenteil, einerseits ... andererseits, auf der anderen seite
    """,
    "concessive": """
        obwohl, obgleich, obschon, wenngleich, wiewohl, trotzdem, dennoch, gleichwohl, allerdings, immerhin,
        nichtsdestotrotz, nichtsdestoweniger, auch wenn, selbst wenn, wenn auch, sogar wenn,
        dessen ungeachtet, trotz allem, zwar ... aber, zwar ... doch, zwar ... jedoch
    """,
    "causal": """
        weil, da/KOUS, denn/KON, zumal, deshalb, deswegen, daher, darum, folglich, infolgedessen, somit, also,
        demnach, demzufolge, mithin, dadurch, nämlich, weshalb, weswegen, sodass, so dass, so daß,
        dadurch dass, aus diesem grund, aus diesem grunde
    """,
    "temporal": """
        als/KOUS, nachdem, bevor, ehe/KOUS, während/KOUS, seit/KOUS, seitdem, bis/KOUS, sobald, solange,
        sooft, dann, danach, daraufhin, anschließend, davor, zuvor, vorher, nachher, hinterher, später,
        zuerst, zunächst, zuletzt, schließlich, inzwischen, unterdessen, währenddessen, mittlerweile,
        gleichzeitig, zugleich, seither, woraufhin, am ende, zum schluss, kaum dass
    """,
    "conditional": """
        wenn, falls, sofern, soweit/KOUS, sonst, ansonsten, andernfalls, anderenfalls, gegebenenfalls,
        es sei denn, vorausgesetzt dass, für den fall dass, in diesem fall, je ... desto, je ... umso
    """,
    # Alternative, purpose, manner and example.
    "other": """
        oder, beziehungsweise, bzw., entweder ... oder, damit/KOUS, um/KOUI, indem, ohne/KOUI, ohne dass,
        als ob, als wenn, wobei, insofern, beispielsweise, zum beispiel, z.b., das heißt, d.h., und zwar,
        mit anderen worten
    """,
}
