#!/usr/bin/env bash
# Unpacks Guard's crate into ../target/guard, where Cargo.toml looks for it, and makes the changes that embed.rs describes.
# The edits go by line number, which the checksum makes safe.
set -euo pipefail
cd "$(dirname "$0")"
name=cloudformation-guard-lang version=1.0.0
checksum=b772510f23124bee8df542527318eb9ff8a04d3d88812291c85e6e87f5bb62f3

(cd / && cargo info --quiet $name@$version >/dev/null) # downloads it
archive=$(find "${CARGO_HOME:-$HOME/.cargo}/registry/cache" -name $name-$version.crate | head -1)
sha256sum --check --quiet <<<"$checksum  $archive"
rm -rf ../target/guard
mkdir -p ../target/guard
tar -xzf "$archive" --strip-components 1 -C ../target/guard
cp embed.rs ../target/guard/src
cd ../target/guard/src

# Calls that the host answers.
signature='fn host_call(\&mut self, name: \&str, values: crate::embed::Arguments) -> Result<Status>'
forward="$signature { self.parent.host_call(name, values) }"
sed -i -e '1s/deprecated/warnings/' -e '2s/^/pub mod embed; /' -e "357s/\$/ $signature { unreachable!() }/" lib.rs
sed -i -e "1550s/\$/ $forward/" \
  -e '1577s/$/ if let Some(status) = crate::embed::call_host(call_rule, resolver) { return status; }/' eval.rs
sed -i -e "1513s/\$/ $forward/" -e "1596s/\$/ $forward/" eval_context.rs

# Texts that only cfn-guard's own reports show.
sed -i -E -e 's/(let (\w*context|guard_cxt) = )(format!.*|.*to_string\(\));$/\1String::new();/' -e '1982,1989d' \
  -e '1351s/format!/crate::unsaid!/' eval.rs
sed -i -e '132s/format!/crate::first_words!/' \
  -e '155b unsaid;203b unsaid;278b unsaid;408b unsaid;432b unsaid;454b unsaid;475b unsaid;490b unsaid' \
  -e '571b unsaid;578b unsaid;596b unsaid;756b unsaid;817b unsaid;913b unsaid' \
  -e 'b' -e ':unsaid' -e 's/format!/crate::unsaid!/' eval_context.rs
sed -i -E -e 's/^( *pub location: FileLocation)/#[serde(skip_serializing)] \1/' exprs.rs

# Work that Guard repeats.
sed -i -e '315s/static/pub(crate) static/' -e '313s/^/pub(crate) /' \
  -e '552s/(_, each_converter) in \(.*\) {/((_, each_converter), spelling) in \1.zip(crate::embed::spellings(key).iter()) {/' \
  -e '554s/&each_converter.*/spelling)/' eval_context.rs
sed -i -E -e '140,141s/: (.*),$/: Rc<\1>,/' -e '401s/keys, values/keys: keys.into(), values: values.into()/' \
  -e '468s/keys, values/keys: keys.into(), values: values.into()/' -e '896s/(other_map.values)/Rc::unwrap_or_clone(\1)/' \
  -e '904,905s/(map\.(values|keys))/Rc::make_mut(\&mut \1)/' -e '1s/^/use std::rc::Rc; /' path_value.rs
sed -i -e '273s/Regex::try_from/crate::embed::check_pattern/' -e '140s/value.*/Ok((crate::embed::after_blanks(input), ()))/' parser.rs

