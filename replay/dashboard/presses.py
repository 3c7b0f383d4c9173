"""Keeps Streamlit from dropping a press when another message comes just after it.

Streamlit takes a message from its queue and, before running its callbacks, gives way to any newer one. A press is in
one message only, so it is then lost. Streamlit looks for a newer message again after the callbacks, which is enough.
"""

from typing import Any

from streamlit.runtime.state import SafeSessionState


def _run_callbacks(session: SafeSessionState, *arguments: Any, **options: Any) -> None:
    with session._lock:
        session._state.on_script_will_rerun(*arguments, **options)


def keep_every_press() -> None:
    SafeSessionState.on_script_will_rerun = _run_callbacks  # type: ignore[assignment]
