# Written by `cardwright export actions`.
name: cardwright

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: cardwright-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # Each drop is judged against its base commit.
          persist-credentials: false # The engine must not find the token.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install cardwright
        env:
          # A variable of the repository or the organisation, if there is one, wins.
          CHOSEN_SOURCE: ${{ vars.CARDWRIGHT_SOURCE }}
          USUAL_SOURCE: @SOURCE@
        run: python -I -m pip install -- "${CHOSEN_SOURCE:-$USUAL_SOURCE}"
      - if: hashFiles('package.json') != ''
        uses: actions/setup-node@v5
        with:
          node-version: "22"
      - if: hashFiles('package.json') != ''
        name: Install the engine's packages
        run: npm install --no-package-lock
      - name: Check the modules and the drops
        run: cardwright export actions-report
