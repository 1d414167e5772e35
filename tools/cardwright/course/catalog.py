import json
from pathlib import Path
from typing import Any

from cardwright.course.modules import all_modules


def handed_out_cards(number: int | None) -> dict[Path, dict[str, Any]]:
    """The course's cards through a module, in the order in which a learner meets them."""
    return {
        file: json.loads(file.read_bytes())
        for module in all_modules()
        if number is None or module.number <= number
        for stage in module.stages
        for file in stage.card_files
    }
