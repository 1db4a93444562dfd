name: Enemy tuning

on:
  push:
  pull_request:

permissions:
  contents: read

# Enfilade is not on crates.io, so it is built from git. Fill in both of these.
env:
  # The URL of a repository of Enfilade that this job can read.
  ENFILADE_GIT: ""
  # The commit or tag to build. It is cached by this name, so a branch would never move on.
  ENFILADE_REV: ""

defaults:
  run:
    working-directory: "{project}"

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          lfs: true
          fetch-depth: 2

      - id: cache
        uses: actions/cache@v5
        with:
          path: ~/.cargo/bin/enfilade
          key: enfilade-${{ env.ENFILADE_REV }}-${{ runner.os }}

      - name: Install Enfilade
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          if [ -z "$ENFILADE_GIT" ] || [ -z "$ENFILADE_REV" ]; then
            echo "::error::Fill in ENFILADE_GIT and ENFILADE_REV at the top of this workflow"
            exit 1
          fi
          cargo install enfilade --locked --git "$ENFILADE_GIT" --rev "$ENFILADE_REV"

      - name: Check the workbook
        run: enfilade check

      - name: Check that committed tables and code are current
        run: enfilade bake --check --if-present --skip-balance

      - name: Say what the pull request changes
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        # The base has no workbook in the pull request that adds it.
        continue-on-error: true
        # The checkout is the pull request merged into its base, which is the first parent.
        run: enfilade diff "git:HEAD^1" . --format markdown >> "$GITHUB_STEP_SUMMARY"
