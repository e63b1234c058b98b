"""What goes into a job's file besides its pieces: the laser's profile and speeds, or the paper.

A build's report carries a digest of these, by which the preview knows whether its files are still good.
"""

import re
from pathlib import Path

from fabrication.planning.result import Plan
from fabrication.record.description import digest
from fabrication.spec.profiles import load_profile

_TAG = re.compile(rb'<meta name="settings-(\w+)" content="(\w+)">')
_HEAD_BYTES = 1000  # the tags come before the page's title


def settings_digests(plan: Plan) -> dict[str, str]:
    """By the kind of file, for a plan that passed its checks."""
    kit, papers = plan.kit, [plan.kit.spec.print]
    if plan.impositions:
        from fabrication.imposition.finish import settings_of  # a plain box needs no face engine

        papers += [settings_of(kit, each.deck) for each in plan.impositions]
    digests = {"print": digest(papers)}
    if plan.sheets:
        unbudgeted = kit.spec.laser.model_copy(update={"minutes": None, "visit_minutes": None})
        digests["laser"] = digest([unbudgeted, load_profile(kit)])
    return digests


def kinds_with_other_settings(plan: Plan, report: Path) -> set[str]:
    """None, if the report is gone or does not say."""
    try:
        with report.open("rb") as page:
            then = {kind.decode(): value.decode() for kind, value in _TAG.findall(page.read(_HEAD_BYTES))}
    except OSError:
        return set()
    return {kind for kind, now in settings_digests(plan).items() if then.get(kind, now) != now}
