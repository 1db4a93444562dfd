name: Enemy tuning

on:
  push:
  pull_request:

permissions:
  contents: read

env:
  ENFILADE_VERSION: "{version}"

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
          key: enfilade-${{ env.ENFILADE_VERSION }}-${{ runner.os }}

      # To use your own copy instead, pass `--git URL` or `--path DIR`.
      - name: Install Enfilade
        if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install enfilade --locked --version "$ENFILADE_VERSION"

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
