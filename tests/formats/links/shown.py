"""What an editor sees of a link that we wrote."""

import json

from encoders.formats.links.fpuzzles.reader import EMBEDDED_RULES
from encoders.formats.links.payloads import content_of


def as_shown(link):
    """The link's JSON without the embedded rules, so that its clues and drawings are read."""
    data = content_of(link, fetch=False)
    data.pop(EMBEDDED_RULES, None)
    return json.dumps(data)
