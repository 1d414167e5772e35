#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. The system's Python stays as it is.
set -euo pipefail
umask 022
home="${AUTOGRADER_DIR:-/autograder}"

if ! command -v git > /dev/null || ! python3 -c 'import ensurepip' 2> /dev/null; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install --yes git python3-venv
fi
python3 -m venv "$home/venv"
"$home/venv/bin/python" -m pip install --quiet --disable-pip-version-check "$home"/source/cardwright-*.whl
if [ -f "$home/source/requirements.txt" ]; then # The packages that the policy allows.
  "$home/venv/bin/python" -m pip install --quiet --disable-pip-version-check -r "$home/source/requirements.txt"
fi

# Engines run in this environment as another user, who must not read the reference or the answers.
chmod 700 "$home/source" "$home"/venv/lib/python*/site-packages/cardwright/_bundle

# The unseen cases and the reference's answers, made once for all submissions. They go in source/.
LC_ALL=C.UTF-8 "$home/venv/bin/python" -I -m cardwright.grading.exports.autograder "$home" --prepare

if [ -f "$home/source/extra-setup.sh" ]; then
  bash -e "$home/source/extra-setup.sh"
fi

if [ -f "$home/source/package.json" ]; then
  if node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2> /dev/null; then
    cp "$home/source/package.json" "$home/package.json"
    (cd "$home" && npm install --ignore-scripts --no-package-lock --no-audit --no-fund)
  else
    echo "There is no Node 20 or later, so engines in TypeScript will get no score."
    echo "To grade them, export again with --setup and a script that installs Node."
  fi
fi
