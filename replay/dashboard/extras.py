"""What the dashboard adds to the shared screens."""

from pkgutil import resolve_name

from replay.screens.front_end import Extra
from replay.workspace.workspace import Workspace

# By name, since some load pandas or plotly and are imported only when they are first shown.
_DRAWN_BY: dict[Extra, str] = {
    "review": "dashboard.screens.replay.review:show",
    "coach": "dashboard.screens.replay.coach:show",
    "practising": "dashboard.screens.replay.practising:show",
    "points_chart": "dashboard.screens.replay.points_chart:show",
    "totals_chart": "dashboard.screens.replay.totals_chart:show",
    "link_reach": "dashboard.parts.phones:link_reach",
    "phones": "dashboard.parts.phones:qr_code",
    "unseen": "screens.components.browser:show",
}


def show_extra(place: Extra, workspace: Workspace) -> None:
    if place in _DRAWN_BY:
        resolve_name(f"replay.{_DRAWN_BY[place]}")(workspace)
