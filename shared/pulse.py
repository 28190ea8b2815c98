"""A sign of life for health checks, from the parts that answer no HTTP."""

from shared.settings import Settings

PULSE_SECONDS = 5


def pulse(settings: Settings, part: str) -> None:
    """Touches the part's file, if the operator has named a folder for it."""
    if settings.pulse_folder is not None:
        settings.pulse_folder.mkdir(parents=True, exist_ok=True)
        (settings.pulse_folder / part).touch()
