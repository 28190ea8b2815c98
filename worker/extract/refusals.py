"""Errors that several formats share. No message quotes the submission."""

from shared import limits
from shared.errors import InputError


def megabytes(size: int) -> str:
    return f"{size // 2**20:,} MB"


def file_too_large() -> InputError:
    return InputError("file_too_large", f"The file is larger than {megabytes(limits.MAX_FILE_BYTES)}.")


def text_too_long() -> InputError:
    return InputError(
        "text_too_long", f"The text has over {limits.MAX_TEXT_CHARACTERS:,} characters. Send it in parts."
    )


def too_many_passages() -> InputError:
    return InputError(
        "too_many_passages",
        f"The text has over {limits.MAX_PASSAGES:,} sentences, headings and cells, or over "
        f"{limits.MAX_LINES:,} lines. Send it in parts.",
    )


def too_complex(cause: str) -> InputError:
    return InputError("too_complex", f"The file {cause}. Save a simpler copy, or send it in parts.")


def nested_too_deep() -> InputError:
    return too_complex("nests its markup too deeply")


def damaged(name: str) -> InputError:
    return InputError("damaged_file", f"The {name} is damaged. Save or export it again.")


def truncated(name: str) -> InputError:
    return InputError(
        "truncated_file", f"The {name} is truncated: its end is missing. Copy or upload it again."
    )


def password_protected(name: str) -> InputError:
    return InputError(
        "password_protected", f"The {name} is protected by a password. Save a copy without one."
    )
