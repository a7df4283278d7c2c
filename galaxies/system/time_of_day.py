"""The time of day, as the user's own language and country write it."""

import locale
import re
import time
from contextlib import suppress


def time_of_day(now: time.struct_time) -> str:
    """Return the hour and the minute. A locale has a format only with seconds, so those are taken out of it."""
    seconds = 58 if now.tm_min == 57 else 57
    earlier = locale.setlocale(locale.LC_TIME)
    with suppress(locale.Error):  # The user's is not installed.
        locale.setlocale(locale.LC_TIME, "")
    try:
        moment = (*now[:5], seconds, *now[6:])
        text, zone = time.strftime("%X", moment), time.strftime("%Z", moment)
    finally:
        locale.setlocale(locale.LC_TIME, earlier)
    text = re.sub(rf"[:. ]?{seconds}[秒초]?", "", text.replace(zone, "")).strip()
    return text.removeprefix("0") if re.search("[AaPp]\\.? ?[Mm]", text) else text
