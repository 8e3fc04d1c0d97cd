"""The command that sets up shell completion."""

import click
from click.shell_completion import get_completion_class

from ppiscope.cli.options import examples


@click.command(epilog=examples("completion bash >> ~/.bashrc", "completion zsh >> ~/.zshrc"))
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Print the shell code that completes commands, options, datasets and proteins."""
    completer_class = get_completion_class(shell)
    assert completer_class
    program = click.get_current_context().find_root().command
    completer = completer_class(program, {}, "ppiscope", "_PPISCOPE_COMPLETE")
    click.echo(completer.source())
