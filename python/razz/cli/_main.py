import argparse
import errno
import io
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import NoReturn

import razz
from razz._base.extras import MissingExtra
from razz.cli import (
    _advise,
    _chart,
    _compare,
    _equity,
    _eval,
    _exploit,
    _fit,
    _play,
    _replay,
    _review,
    _simulate,
    _solve,
    _tournament,
    _train,
)
from razz.cli._output import BAD_INPUT, complain
from razz.cli._stakes import count_amounts

_COMMANDS = {
    "simulate": _simulate,
    "compare": _compare,
    "tournament": _tournament,
    "eval": _eval,
    "equity": _equity,
    "chart": _chart,
    "advise": _advise,
    "solve": _solve,
    "train": _train,
    "exploit": _exploit,
    "replay": _replay,
    "review": _review,
    "fit": _fit,
    "play": _play,
}
_INTERRUPTED = 130
_PIPE_CLOSED = 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise razz.RazzError(f"{message} (see '{self.prog} --help')")


def _parser() -> argparse.ArgumentParser:
    # No abbreviations: a later flag would change what they mean.
    parser = _Parser(prog="razz", description="A Razz engine.", allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"razz {razz.__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, module in _COMMANDS.items():
        about = module.__doc__
        command = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        module.add_arguments(command)
        if module is not _play:
            command.add_argument("--json", action="store_true", help="print JSON instead")
        command.set_defaults(run=module.run)
    return parser


@contextmanager
def _stopping_as_for_ctrl_c() -> Iterator[None]:
    """Schedulers stop a job with SIGTERM, a closing terminal with SIGHUP, Windows with SIGBREAK."""
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for number in signal.Signals:
                if (
                    number.name in ("SIGTERM", "SIGHUP", "SIGBREAK")
                    and signal.getsignal(number) == signal.SIG_DFL
                ):
                    signal.signal(number, signal.default_int_handler)
                    stack.callback(signal.signal, number, signal.SIG_DFL)
        yield


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        arguments = _parser().parse_args(argv)
        count_amounts(arguments)
        with _stopping_as_for_ctrl_c():
            status: int = arguments.run(arguments)
        print(end="", flush=True)
    except (razz.RazzError, MissingExtra) as error:
        complain(str(error))
        return BAD_INPUT
    except KeyboardInterrupt as interrupt:
        complain(": ".join(("interrupted", *getattr(interrupt, "__notes__", ()))))
        return _INTERRUPTED
    except OSError as error:
        if error.filename is not None:
            complain(f"{error.filename}: {error.strerror}")
            return BAD_INPUT
        # Otherwise Python would fail again, noisily, as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        is_closed_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
        if isinstance(error, BrokenPipeError) or is_closed_on_windows:
            return _PIPE_CLOSED
        complain(f"cannot write the output: {error.strerror or error}")
        return BAD_INPUT
    return status
