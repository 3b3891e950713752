import click

from countwise.cli import options
from countwise.errors import InputError
lazy from countwise.clustering import BrownClustering
lazy from countwise.io.outputs import check_outputs


@click.command()
@click.argument("text")
@click.option("--classes", type=click.IntRange(min=1), default=100, metavar="N", help="Number of classes.")
@click.option("-o", "--output", default="-", metavar="FILE", help="File to write; - is standard output.")
@click.option("--flat", is_flag=True, help="Write word and class number, as mkcls and ClusterCat do.")
@click.option(
    "--cut", type=click.IntRange(min=1), metavar="N", help="Write the tree cut at N classes, not its leaves."
)
@click.option(
    "--min-count", type=click.IntRange(min=1), default=1, metavar="N", help="Leave out words rarer than this."
)
@options.encoding
def cluster(
    text: str, classes: int, output: str, flat: bool, cut: int | None, min_count: int, encoding: str
) -> None:
    """Group the words of TEXT into a tree of Brown classes.

    Writes one line a word: bits, word and count, separated by tabs; or with --flat, word and class.
    Spaces, tabs and line ends all separate tokens alike. TEXT may be compressed, or - for standard input.
    """
    if cut and cut > classes:
        raise InputError(f"a tree of {classes} classes cannot be cut at {cut}; raise --classes")
    check_outputs([output], [text])

    model = BrownClustering(classes, min_count).fit_file(text, encoding)
    size = min(cut or classes, model.leaves)
    write = model.write_classes if flat else model.write_paths
    write(output, size)
    click.echo(model.describe_cut(size), err=True)


COMMANDS: list[click.Command] = [cluster]
