"""`gamefab preview`."""

import threading
import time
from contextlib import suppress

import click

from fabrication.cli import options
from fabrication.problems import on_one_line
from fabrication.spec.starters import find_spec


@click.command()
@options.kit_argument
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="By default, any that is free.")
@click.option("--open/--no-open", "opens", default=True, help="Whether to open a browser.")
@options.changed_option
@options.set_option
def preview(kit: str, port: int, opens: bool, changed: bool, overrides: tuple[str, ...]) -> None:
    """Show the report in a browser, made again on every save.

    Its panel changes the usual settings, builds the files and records what you have made. Nothing is written
    until you ask for that. Only this machine can reach it. Stop it with Ctrl+C.
    """
    import webbrowser

    from fabrication.cli.console import out, show_problems
    from fabrication.workshop.preview.server import LOOPBACK, PreviewServer
    from fabrication.workshop.preview.session import Session
    from fabrication.workshop.preview.worker import Request

    spec, last, unsaved = find_spec(kit), None, list[str]()
    with PreviewServer(port) as server, suppress(KeyboardInterrupt):
        session, address = Session(Request(spec, overrides, changed)), f"http://{LOOPBACK}:{server.port}/"
        server.orders = session.order
        for view in session.views():
            server.show(view)
            if view:
                unsaved = [view.labels.get(key, key) for key in view.changes]
            if last is None:
                threading.Thread(target=server.serve_forever, daemon=True).start()
                out.print(f"Previewing at {address} (Ctrl+C stops it)")
                if opens:
                    threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
            if view and view.rendering is not last:
                said, last = last.problems if last else (), view.rendering
                out.print(f"{time.strftime('%H:%M:%S')} {last.headline or 'This save cannot be read'}.")
                show_problems([problem for problem in last.problems if problem not in said])
    if unsaved:
        again = f"leave the page open, and run this again with --port {server.port}"
        out.print(f"\nNot saved: {on_one_line(', '.join(unsaved))}. To keep that, {again}.")
