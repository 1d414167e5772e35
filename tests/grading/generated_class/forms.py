"""The forms in which a workspace is handed in. Each writes `place`, or `place` with `.zip`."""

import shutil
import zipfile

from cardwright.grading.submission import write_submission


def zip_at(place):
    return place.with_name(f"{place.name}.zip")


def by_submit(root, place):
    write_submission(root, zip_at(place))


def as_folder(root, place):
    shutil.copytree(root, place, symlinks=True)


def by_hand(root, place, skip=(), extra=()):
    with zipfile.ZipFile(zip_at(place), "w") as archive:
        for file in sorted(root.rglob("*")):
            if file.is_file() and set(skip).isdisjoint(file.parts):
                archive.write(file, f"homework/my engine/{file.relative_to(root).as_posix()}")
        for name in ("__MACOSX/homework/._my engine", *extra):
            archive.writestr(name, "Not part of the work.")


def without_git(root, place):
    by_hand(root, place, skip=[".git"])


def cut_short(root, place):
    by_submit(root, place)
    zip_at(place).write_bytes(zip_at(place).read_bytes()[:5000])


def in_a_folder(root, place):
    place.mkdir()
    by_submit(root, place / "work")


USUAL_FORMS = (as_folder, by_hand, by_submit)
