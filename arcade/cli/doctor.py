"""`arcade doctor`."""

from dataclasses import asdict

from arcade.cli.app import JsonOption, app, print_json
from arcade.errors import ArcadeError


@app.command()
def doctor(as_json: JsonOption = False) -> None:
    """Check what works on this machine, and say how to mend the rest."""
    from arcade.shell.checkup import findings

    blocking = []
    for finding in findings():
        if as_json:
            print_json(asdict(finding))
        else:
            print(f"{'ok' if finding.ok else 'NO':3} {finding.check:11} {finding.detail}", flush=True)
        if finding.required and not finding.ok:
            blocking.append(finding.detail)
    if blocking:
        raise ArcadeError(blocking[0])
