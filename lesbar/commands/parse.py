"""`lesbar parse`: the trees that the scores rest on."""

from typing import BinaryIO

import click

from lesbar.threads import use_one_thread


@click.command("parse")
@click.argument("file", type=click.File("rb"))
def command(file: BinaryIO) -> None:
    """Print a document's sentences as CoNLL-U; - reads standard input."""
    use_one_thread()
    from shared import limits
    from shared.settings import Settings
    from worker.extract.blocks import Source
    from worker.parse.conllu import write_conllu
    from worker.parse.parsers import load_parser
    from worker.reader import read

    # One byte over the limit is enough for extraction to refuse it.
    source = Source(file.read(limits.MAX_FILE_BYTES + 1), filename=getattr(file, "name", None))
    for sentence in write_conllu(read(source, load_parser(Settings()))):
        click.echo(sentence.encode(), nl=False)
