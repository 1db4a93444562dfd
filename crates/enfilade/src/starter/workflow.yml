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

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
          fetch-depth: 0

      - id: cache
        uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/enfilade
          key: enfilade-${{ env.ENFILADE_REV }}-${{ runner.os }}

      - name: Install Enfilade
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          if [ -z "$ENFILADE_GIT" ] || [ -z "$ENFILADE_REV" ]; then
            echo "::error::Fill in ENFILADE_GIT and ENFILADE_REV in .github/workflows/enfilade.yml"
            exit 1
          fi
          cargo install enfilade --locked --git "$ENFILADE_GIT" --rev "$ENFILADE_REV"

      - name: Check the workbook
        run: enfilade check

      - name: Check that committed tables are current
        if: hashFiles('**/*.enf') != ''
        run: enfilade bake --check

      - name: Say what the pull request changes
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        # The base has no workbook in the pull request that adds it.
        continue-on-error: true
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: enfilade diff "git:$BASE" . --format markdown >> "$GITHUB_STEP_SUMMARY"
