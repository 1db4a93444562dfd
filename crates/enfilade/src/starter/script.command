#!/bin/sh
# Double-click to {command}. The window stays open if something is wrong.
cd "$(dirname "$0")" || exit 2
if [ -f ./enfilade ]; then
    ./enfilade {command} "$@"
else
    PATH="$PATH:$HOME/.cargo/bin" enfilade {command} "$@"
fi
status=$?
if [ "$status" -eq 127 ]; then
    echo "Put enfilade beside this script, or on the PATH."
fi
if [ "$status" -ne 0 ]; then
    printf "Press Return to close. "
    read -r _
fi
exit "$status"
