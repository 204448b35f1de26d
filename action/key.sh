#!/usr/bin/env bash
# Gives the key under which the built program is cached. It is a hash of the source, since a ref such as main moves.
set -euo pipefail
cd "$GITHUB_ACTION_PATH"

files=$(find . \( -name .git -o -name precompiled \) -prune -o -type f -print | LC_ALL=C sort)
hash=$({
	echo "$files"
	tr '\n' '\0' <<<"$files" | xargs -0 git hash-object --no-filters --
} | git hash-object --stdin)
echo "key=cfngate-$RUNNER_OS-$RUNNER_ARCH-$hash" >>"$GITHUB_OUTPUT"
