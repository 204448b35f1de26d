//! Guard compiles a regular expression anew for every value. This keeps them compiled.

use fancy_regex::{Assertion, Expr};
use std::{cell::RefCell, collections::HashMap};

type Kept<Regex> = HashMap<String, Option<Regex>>;

thread_local! {
    static FULL: RefCell<Kept<fancy_regex::Regex>> = RefCell::default();
    /// These compile many times faster, but know no Unicode classes and no look-around.
    static LIGHT: RefCell<Kept<regex_lite::Regex>> = RefCell::default();
}

/// Whether the light library takes the pattern, which is then valid.
pub fn is_light(pattern: &str) -> bool {
    LIGHT.with_borrow_mut(|kept| compiled(kept, pattern, light).is_some())
}

pub fn is_match(pattern: &str, text: &str) -> Option<bool> {
    if text.is_ascii() {
        let light = LIGHT.with_borrow_mut(|kept| Some(compiled(kept, pattern, light)?.is_match(text)));
        if light.is_some() {
            return light;
        }
    }
    FULL.with_borrow_mut(|kept| compiled(kept, pattern, |pattern| fancy_regex::Regex::new(pattern).ok())?.is_match(text).ok())
}

fn compiled<'a, R>(kept: &'a mut Kept<R>, pattern: &str, compile: fn(&str) -> Option<R>) -> Option<&'a R> {
    if !kept.contains_key(pattern) {
        kept.insert(pattern.into(), compile(pattern));
    }
    kept[pattern].as_ref()
}

/// Lets Guard's own parser read the pattern, since the light one reads `a{1, 2}`, `a++` and flags in other ways.
fn light(pattern: &str) -> Option<regex_lite::Regex> {
    let (mut tree, mut plain) = (Expr::parse_tree(pattern).ok()?.expr, String::new());
    make_plain(&mut tree).then(|| tree.to_str(&mut plain, 0))?;
    // Without regard to case, a few other letters match k and s.
    plain.is_ascii().then(|| regex_lite::Regex::new(&plain).ok())?
}

/// Readies a tree for `to_str`, unless the light library cannot match it alike.
fn make_plain(tree: &mut Expr) -> bool {
    let boundary = match tree {
        Expr::Assertion(Assertion::WordBoundary) => r"\b",
        Expr::Assertion(Assertion::NotWordBoundary) => r"\B",
        Expr::Assertion(Assertion::LeftWordBoundary | Assertion::RightWordBoundary) => return false,
        Expr::Empty | Expr::Any { .. } | Expr::Assertion(_) | Expr::Literal { .. } => return true,
        // It folds the case of `[Z-a]` and `[[:^lower:]]` wrongly.
        Expr::Delegate { inner, casei, .. } => return !(*casei && inner.starts_with('[')),
        Expr::Concat(parts) | Expr::Alt(parts) => return parts.iter_mut().all(make_plain),
        Expr::Group(child) | Expr::Repeat { child, .. } => return make_plain(child),
        _ => return false,
    };
    *tree = Expr::Delegate { inner: boundary.into(), size: 0, casei: false };
    true
}
