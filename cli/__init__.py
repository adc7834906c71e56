"""The `comsat` command. Its Python names are not a public interface."""

__all__ = ["main"]

_INTERRUPTED = 130


def main() -> None:
    try:
        from comsat.cli.app import run

        run()
    except KeyboardInterrupt:  # also during the imports
        raise SystemExit(_INTERRUPTED) from None
