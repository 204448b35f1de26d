//! Reads the document that the host encodes (see encode.go).
//!
//! Guard carries a line and a column along with every value. Here the line is the host's number
//! for the value, and the column holds its mark and the number of the resource that it is in.

use cloudformation_guard_lang::path_value::{Location, MapValue, Path, PathAwareValue as Guard};
use std::collections::HashMap;

const MARK_BITS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Plain,
    /// A deploy-time scalar, as a string, or a deploy-time list, as a list of one `Item`.
    Unknown,
    /// A value that was written as a function, and is in `Document::referred`. A map here holds the written form.
    Reference,
    /// A list or map with a marked value somewhere inside.
    Holder,
    /// Any one item of a deploy-time list.
    Item,
    /// A deploy-time value of any type, as a list of one string that stands for any part of it.
    Opaque,
}

pub struct Document {
    pub root: Guard,
    pub referred: HashMap<usize, Guard>,
    /// Set unless the template is read as it is written.
    pub is_typed: bool,
}

pub fn number(value: &Guard) -> usize {
    value.self_path().1.line
}

pub fn resource(value: &Guard) -> usize {
    value.self_path().1.col >> MARK_BITS
}

pub fn mark(value: &Guard) -> Mark {
    match (given_mark(value), value) {
        // A count bears the mark of the first value counted, and only the number of items is unknown.
        (mark, Guard::Int(_)) if mark != Mark::Item => Mark::Plain,
        (mark, _) => mark,
    }
}

fn given_mark(value: &Guard) -> Mark {
    use Mark::*;
    [Plain, Unknown, Reference, Holder, Item, Opaque][value.self_path().1.col % (1 << MARK_BITS)]
}

pub fn read(input: &[u8]) -> Document {
    let mut reader = Reader { input, referred: HashMap::new() };
    let is_typed = reader.bytes() == [1];
    Document { is_typed, root: reader.value(), referred: reader.referred }
}

/// The strict check is several times faster than the lossy one, and nearly always enough.
pub fn text(bytes: &[u8]) -> String {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes).into_owned(), String::from)
}

struct Reader<'a> {
    input: &'a [u8],
    referred: HashMap<usize, Guard>,
}

impl Reader<'_> {
    fn bytes<const N: usize>(&mut self) -> [u8; N] {
        let (bytes, rest) = self.input.split_first_chunk().expect("the host sends whole values");
        self.input = rest;
        *bytes
    }

    fn count(&mut self) -> usize {
        u32::from_le_bytes(self.bytes()) as usize
    }

    fn text(&mut self) -> String {
        let length = self.count();
        text(self.input.split_off(..length).expect("the host sends whole values"))
    }

    fn value(&mut self) -> Guard {
        let [tag] = self.bytes();
        let path = Path(String::new(), Location { line: self.count(), col: self.count() });
        let value = match tag {
            b's' => Guard::String((path, self.text())),
            b'i' => Guard::Int((path, i64::from_le_bytes(self.bytes()))),
            b'd' => Guard::Float((path, f64::from_le_bytes(self.bytes()))),
            b't' | b'f' => Guard::Bool((path, tag == b't')),
            b'[' => Guard::List((path, (0..self.count()).map(|_| self.value()).collect())),
            b'{' => Guard::Map((path, self.map())),
            _ => Guard::Null(path),
        };
        if mark(&value) == Mark::Reference {
            let referred = self.value();
            self.referred.insert(number(&value), referred);
        }
        value
    }

    fn map(&mut self) -> MapValue {
        let size = self.count();
        let (mut keys, mut values) = (Vec::with_capacity(size), indexmap::IndexMap::with_capacity(size));
        for _ in 0..size {
            let (key, value) = (self.text(), self.value());
            let unmarked = Location { line: number(&value), col: resource(&value) << MARK_BITS };
            keys.push(Guard::String((Path(String::new(), unmarked), key.clone())));
            values.insert(key, value);
        }
        MapValue { keys: keys.into(), values: values.into() }
    }
}
