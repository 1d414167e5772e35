"""Copies each card's numbers from numbers.json, which the designers keep, into its file."""

import json
from pathlib import Path

HERE = Path(__file__).parent

numbers = json.loads((HERE / "numbers.json").read_bytes())
for file in sorted(HERE.glob("cards/*.json")):
    card = json.loads(file.read_bytes())
    if (wanted := card | numbers.get(card["name"], {})) != card:
        file.write_text(json.dumps(wanted, indent=2) + "\n", encoding="utf-8")
        print(f"Rewrote {file.name}.")
print("Every card agrees with numbers.json.")
