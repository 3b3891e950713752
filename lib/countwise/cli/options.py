"""Options that several commands share."""

import click

encoding = click.option("--encoding", default="utf-8", help="Encoding of the input text.")
threads = click.option(
    "--threads", type=click.IntRange(min=1), metavar="N", help="Threads to use.  [default: every core]"
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print the figures as one JSON object.")
