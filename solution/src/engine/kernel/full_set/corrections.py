"""Cards of the full set whose files were corrected after games had been saved with them."""

# The start of a file's digest then -> now. Such a save loads, and goes on with the corrected card.
_CORRECTED = {
    "277d72b2063bf3145a57bb9ad621edae": "746a00adb6f9f975aed200a3cc156bc8",
    "87059bc7bb6a2c05b60fe77ac0d70cdc": "2283d9b762de590d43f38aae95bdaaa6",
    "86c18becb75959599e71d883b127866e": "25a3763734777160ffa7dbaa8d436552",
    "7743a81d10efc1aa763b6a3d82256fd2": "35235dccb5210b339414429e0e611a77",
}


def was_corrected(then: str, now: str | None) -> bool:
    return now is not None and _CORRECTED.get(then[:32]) == now[:32]
