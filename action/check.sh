#!/usr/bin/env bash
# The GitHub Action's last step. It exits as cfngate does.
set -euo pipefail

folder=$(mktemp -d "$RUNNER_TEMP/cfngate.XXXXXX")
program=${INPUT_PROGRAM:-$RUNNER_TEMP/cfngate-program/cfngate}

arguments=(check --format=github)

# add PREFIX LINES makes one argument of each line that is not blank.
add() {
	local line
	while read -r line; do
		if [[ -n $line ]]; then arguments+=("$1$line"); fi
	done <<<"${2//$'\r'/}"
}

for report in sarif:sarif junit:xml markdown:md html:html json:json; do
	arguments+=("--output=${report%:*}=$folder/cfngate.${report#*:}")
	echo "${report%:*}=$folder/cfngate.${report#*:}" >>"$GITHUB_OUTPUT"
done
add --policy= "${INPUT_POLICIES:-}"
add --config= "${INPUT_CONFIG:-}"
add --baseline= "${INPUT_BASELINE:-}"
add --previous= "${INPUT_PREVIOUS:-}"
add --parameters= "${INPUT_PARAMETERS:-}"
add '' "${INPUT_ARGUMENTS:-}"
arguments+=(--)
add '' "${INPUT_PATHS:-}"

code=0
"$program" "${arguments[@]}" || code=$?
echo "exit-code=$code" >>"$GITHUB_OUTPUT"
if [[ -f $folder/cfngate.md ]]; then
	cat "$folder/cfngate.md" >>"$GITHUB_STEP_SUMMARY"
fi
exit "$code"
