//! The values of a caller's JSON fields.

use std::fmt::Write;

/// A value for [`Writer::json_field`](crate::Writer::json_field): text, a number, a `bool`, or an `Option`, a
/// slice or a `Vec` of these. `None` and a number that is not finite are `null`. The trait is sealed.
pub trait JsonValue: Sealed {}

impl<T: Sealed + ?Sized> JsonValue for T {}

pub trait Sealed {
    fn push_to(&self, json: &mut String);
}

macro_rules! as_displayed {
    ($($kind:ty),*) => {$(
        impl Sealed for $kind {
            fn push_to(&self, json: &mut String) {
                let _ = write!(json, "{self}");
            }
        }
    )*};
}

as_displayed!(bool, u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

impl Sealed for f64 {
    fn push_to(&self, json: &mut String) {
        let _ = if self.is_finite() { write!(json, "{self}") } else { write!(json, "null") };
    }
}

impl Sealed for str {
    fn push_to(&self, json: &mut String) {
        json.push('"');
        for c in self.chars() {
            let _ = match c {
                '"' | '\\' | '\0'..' ' => write!(json, "\\u{:04x}", u32::from(c)),
                _ => json.write_char(c),
            };
        }
        json.push('"');
    }
}

impl Sealed for String {
    fn push_to(&self, json: &mut String) {
        self.as_str().push_to(json);
    }
}

impl<T: Sealed + ?Sized> Sealed for &T {
    fn push_to(&self, json: &mut String) {
        (**self).push_to(json);
    }
}

impl<T: Sealed> Sealed for Option<T> {
    fn push_to(&self, json: &mut String) {
        match self {
            Some(value) => value.push_to(json),
            None => json.push_str("null"),
        }
    }
}

impl<T: Sealed> Sealed for [T] {
    fn push_to(&self, json: &mut String) {
        json.push('[');
        for (at, value) in self.iter().enumerate() {
            json.push_str(if at == 0 { "" } else { ", " });
            value.push_to(json);
        }
        json.push(']');
    }
}

impl<T: Sealed> Sealed for Vec<T> {
    fn push_to(&self, json: &mut String) {
        self.as_slice().push_to(json);
    }
}
