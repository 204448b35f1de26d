#!/usr/bin/env bash
# Rebuilds ../guard.wasm and ../NOTICES. Needs cargo with the wasm32-unknown-unknown target, and binaryen.
set -euo pipefail
cd "$(dirname "$0")"
export LC_ALL=C
target=wasm32-unknown-unknown

bash patch/apply.sh
cargo fetch --locked --target $target
crates=$(cargo metadata --locked --format-version 1 --filter-platform $target |
  grep -o '"manifest_path":"[^"]*/cruet-[^"]*"' | cut -d'"' -f4)
crates=${crates%/*/*}

# Panic messages carry source paths, which must not depend on the machine.
RUSTFLAGS="--remap-path-prefix=$crates=crates -C link-arg=-zstack-size=4194304" \
  cargo build --locked --release --target $target

# The crate links wasm-bindgen, whose exports would keep unused JavaScript glue alive.
features=(--enable-simd --enable-bulk-memory --enable-sign-ext --enable-mutable-globals --enable-nontrapping-float-to-int --enable-reference-types --enable-multivalue)
wasm-metadce "${features[@]}" --graph-file exports.json target/$target/release/guard_shim.wasm -o target/trimmed.wasm >/dev/null
wasm-opt "${features[@]}" -O2 --strip-producers target/trimmed.wasm -o ../guard.wasm
chmod 644 ../guard.wasm

{
  echo "guard.wasm is built from the Rust standard library (MIT OR Apache-2.0) and the crates below."
  echo "cloudformation-guard-lang is changed as shim/patch/embed.rs describes."
  echo "Each licence text is given once. The Apache-2.0 text is also in LICENSE at the top of the repository."
  declare -A given
  cargo tree --locked --target $target --edges normal,no-proc-macro --prefix none --no-dedupe --format '{p} {l}' |
    grep -v '^guard-shim \|^regex ' | sed 's| (/[^)]*)||' | sort -u | while read -r name version licence; do
    printf '\n== %s %s (%s)\n' "$name" "${version#v}" "$licence"
    while read -r file; do
      sum=$(tr -d '[:space:]' <"$file" | cksum)
      if [[ -v given[$sum] ]]; then
        echo "${file##*/}: as for ${given[$sum]}"
      else
        given[$sum]=$name
        printf -- '-- %s\n%s\n' "${file##*/}" "$(tr -d '\r' <"$file")"
      fi
    done < <(find "$crates/$name-${version#v}" -type f \( -iname 'licen[cs]e*' -o -iname 'notice*' \) | sort)
  done
} >../NOTICES
