"""What the dashboard adds to the shared screens."""

from pkgutil import resolve_name

from replay.screens.front_end import Extra
from replay.workspace.workspace import Workspace

# By name, since some load pandas or plotly and are imported only when they are first shown.
_DRAWN_BY: dict[Extra, str] = {
    "review": "screens.replay.review:show",
    "coach": "screens.replay.coach:show",
    "practising": "screens.replay.practising:show",
    "points_chart": "screens.replay.points_chart:show",
    "totals_chart": "screens.replay.totals_chart:show",
    "link_reach": "parts.phones:link_reach",
    "phones": "parts.phones:qr_code",
}


def show_extra(place: Extra, workspace: Workspace) -> None:
    if place in _DRAWN_BY:
        resolve_name(f"replay.dashboard.{_DRAWN_BY[place]}")(workspace)
