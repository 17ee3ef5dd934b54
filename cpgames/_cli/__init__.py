"""The command line's entry. It imports nothing until it can catch Ctrl-C."""

import os
import sys

_INTERRUPTED = 130


def main() -> None:
    interrupts: list[int] = []
    try:
        code = _run(interrupts)
    except BaseException as error:
        if not (interrupts or isinstance(error, KeyboardInterrupt)):
            raise
        code = _INTERRUPTED
    if interrupts or code == _INTERRUPTED:
        # At once: Python would wait for threads, and die of the signal if it had passed through an `exec`.
        os._exit(_INTERRUPTED)
    sys.exit(code)


def _run(interrupts: list[int]) -> int:
    _note_ctrl_c(interrupts)
    import io
    import signal
    import warnings

    from cpgames._cli.group import run

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # for consoles that are not UTF-8
    warnings.formatwarning = lambda message, *where, **more: f"cpgames: warning: {message}\n"
    code = int(run(was_interrupted=lambda: bool(interrupts)))
    try:
        if sys.stdout is not None:
            sys.stdout.flush()
    except OSError:  # already reported; keep Python from trying again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # nothing is left to stop
    return code


def _note_ctrl_c(interrupts: list[int]) -> None:
    import signal
    import threading

    def interrupt(number: int, frame: object) -> None:
        interrupts.append(number)
        raise KeyboardInterrupt

    def press_again() -> None:
        if sys.platform == "win32":
            signal.raise_signal(signal.SIGINT)
        else:  # to the process, since this thread's own signal would not wake the main one
            os.kill(os.getpid(), signal.SIGINT)

    def repeat_if_lost(lost: "sys.UnraisableHookArgs") -> None:
        """Python prints and drops an exception in a finaliser, and imports run many of those."""
        if lost.exc_type is KeyboardInterrupt:
            threading.Timer(0.01, press_again).start()
        else:
            sys.__unraisablehook__(lost)

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a background job ignores it
        sys.unraisablehook = repeat_if_lost
        signal.signal(signal.SIGINT, interrupt)
