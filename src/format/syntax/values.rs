//! Numbers in their ranges, tuples of them, and colours.

use std::fmt::{self, Write};

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, Vec3, Vec4};

use super::{Items, Kind, Outcome, Reader, Syntax, Writer};
use crate::assets::Region;
use crate::error::Error;
use crate::limits;
use crate::scene::Uniform;

impl Syntax for bool {
    type Value = Self;

    fn kind() -> Kind {
        Kind::Bool
    }

    fn expected() -> String {
        "`true` or `false`".to_owned()
    }

    fn write(value: &Self, out: &mut Writer) -> fmt::Result {
        write!(out, "{value}")
    }

    fn boolean(value: bool) -> Option<Self> {
        Some(value)
    }
}

/// Declares kinds of number. `4` and `4.0` are the same to all of them.
macro_rules! numbers {
    ($($name:ident: $kind:ty, $whole:literal, $least:expr, $most:expr, $($expected:expr),+;)*) => {$(
        pub struct $name;

        impl Syntax for $name {
            type Value = $kind;

            fn expected() -> String {
                format!($($expected),+)
            }

            // An easing may have carried a value just out of range, where it looks the same as at the edge.
            fn write(value: &$kind, out: &mut Writer) -> fmt::Result {
                if (*value as f64).is_finite() { write!(out, "{}", (*value).clamp($least, $most)) } else { Err(fmt::Error) }
            }

            fn number(number: f64) -> Option<$kind> {
                let value = number as $kind;
                (($least..=$most).contains(&value) && (!$whole || value as f64 == number)).then_some(value)
            }
        }
    )*};
}

const WHOLE: &str = "a whole number from";

numbers! {
    Number: f32, false, f32::MIN, f32::MAX, "a finite number";
    Length: f32, false, 0.0, f32::MAX, "a finite number, 0 or more";
    Positive: f32, false, f32::MIN_POSITIVE, f32::MAX, "a finite number above 0";
    Fraction: f32, false, 0.0, 1.0, "a number from 0 to 1";
    Sweep: f32, false, 0.0, 360.0, "a number of degrees from 0 to 360";
    Bands: u32, true, 0, 255, "{WHOLE} 0 to 255";
    Weight: f32, false, 1.0, 1000.0, "a number from 1 to 1000";
    Width: f32, false, 0.0, limits::OUTLINE_WIDTH, "a number from 0 to the limit of {}", limits::OUTLINE_WIDTH;
    Side: f32, false, 1.0, limits::SIDE as f32, "a number from 1 to the limit of {}", limits::SIDE;
    Seconds: f64, false, -1e12, 1e12, "a number from -1e12 to 1e12";
    Texels: u16, true, 0, limits::SIDE as u16, "{WHOLE} 0 to {}", limits::SIDE;
    Columns: u16, true, 1, 1000, "{WHOLE} 1 to 1000";
    Index: u32, true, 0, u32::MAX, "{WHOLE} 0 to {}", u32::MAX;
    Count: u32, true, 0, limits::PARTICLES, "{WHOLE} 0 to the limit of {}", limits::PARTICLES;
}

/// Reads a tuple: up to four parts and how many there were, or `None` if one was wrong.
fn parts<S: Syntax<Value: Copy + Default>>(
    items: &mut dyn Items,
    reader: &mut Reader,
) -> Outcome<([S::Value; 4], usize)> {
    let (mut parts, mut count, mut valid) = ([S::Value::default(); 4], 0, true);
    while let Some(part) = items.next(|item| reader.entry::<S>(item))? {
        valid &= part.is_some();
        parts[count % 4] = part.unwrap_or_default();
        count += 1;
    }
    Ok(valid.then_some((parts, count)))
}

fn write_parts<S: Syntax>(parts: &[S::Value], out: &mut Writer) -> fmt::Result {
    out.group(['(', ')'], false, |out| parts.iter().try_for_each(|part| S::write(part, out.entry())))
}

fn numbers_found(count: usize) -> String {
    format!("{count} number{} in brackets", if count == 1 { "" } else { "s" })
}

/// A value made of `N` numbers.
trait Parts<T, const N: usize>: Copy {
    fn join(parts: [T; N]) -> Self;
    fn split(self) -> [T; N];
}

macro_rules! parts {
    ($($value:ty: [$part:ty; $count:literal], $join:expr, $split:expr;)*) => {$(
        impl Parts<$part, $count> for $value {
            fn join(parts: [$part; $count]) -> Self {
                $join(parts)
            }

            fn split(self) -> [$part; $count] {
                $split(self)
            }
        }
    )*};
}

parts! {
    Vec2: [f32; 2], Vec2::from, Vec2::into;
    (f32, f32): [f32; 2], Into::into, Into::into;
    [u16; 2]: [u16; 2], Into::into, Into::into;
    [f32; 4]: [f32; 4], Into::into, Into::into;
    Rect: [f32; 4], |[x, y, w, h]: [f32; 4]| Rect { x, y, w, h }, |Rect { x, y, w, h }| [x, y, w, h];
    Region: [u16; 4], |[x, y, w, h]: [u16; 4]| Region { x, y, w, h }, |Region { x, y, w, h }| [x, y, w, h];
}

/// Declares kinds of tuple. With `lone`, one number stands for all the parts.
macro_rules! tuples {
    ($($name:ident: [$part:ty; $count:literal] => $value:ty, lone: $lone:literal, $expected:literal;)*) => {$(
        pub struct $name;

        impl Syntax for $name {
            type Value = $value;

            fn expected() -> String {
                $expected.to_owned()
            }

            fn write(value: &$value, out: &mut Writer) -> fmt::Result {
                let parts = value.split();
                match parts == [parts[0]; $count] && $lone {
                    true => <$part>::write(&parts[0], out),
                    false => write_parts::<$part>(&parts, out),
                }
            }

            fn number(number: f64) -> Option<$value> {
                <$part>::number(number).filter(|_| $lone).map(|part| Parts::join([part; $count]))
            }

            fn items(items: &mut dyn Items, reader: &mut Reader) -> Outcome<$value> {
                Ok(parts::<$part>(items, reader)?.and_then(|(parts, count)| match count {
                    $count => Some(Parts::join(std::array::from_fn::<_, $count, _>(|index| parts[index]))),
                    _ => reader.mismatch::<Self>(numbers_found(count)),
                }))
            }
        }
    )*};
}

tuples! {
    Point: [Number; 2] => Vec2, lone: false, "`(x, y)`";
    Factor: [Number; 2] => Vec2, lone: true, "a finite number or `(x, y)`";
    Size: [Length; 2] => Vec2, lone: false, "`(width, height)`";
    Gap: [Length; 2] => Vec2, lone: true, "a number, 0 or more, or `(across, down)`";
    DesignSize: [Side; 2] => Vec2, lone: false, "`(width, height)`";
    Cell: [Texels; 2] => [u16; 2], lone: true, "a whole number or `(width, height)`";
    Spread: [Number; 2] => (f32, f32), lone: true, "a finite number or `(least, most)`";
    Lifetime: [Positive; 2] => (f32, f32), lone: true, "a number above 0 or `(least, most)`";
    Fade: [Fraction; 2] => (f32, f32), lone: true, "a number from 0 to 1 or `(in, out)`";
    Borders: [Length; 4] => [f32; 4], lone: true, "a number, 0 or more, or `(left, top, right, bottom)`";
    Area: [Number; 4] => Rect, lone: false, "`(x, y, width, height)`";
    Viewport: [Fraction; 4] => Rect, lone: false, "`(x, y, width, height)` as fractions of the window";
    Part: [Texels; 4] => Region, lone: false, "`(x, y, width, height)` in texels";
}

impl Syntax for Color {
    type Value = Self;

    fn kind() -> Kind {
        Kind::Color
    }

    fn expected() -> String {
        r##"a CSS colour such as "gold" or "#ffd700""##.to_owned()
    }

    fn write(color: &Self, out: &mut Writer) -> fmt::Result {
        if color.to_vec().is_nan() {
            return Err(fmt::Error);
        }
        let channels = color.to_vec().clamp(Vec4::ZERO, Vec4::ONE).to_array();
        let [r, g, b, a] = channels;
        let css = csscolorparser::Color::new(r, g, b, a);
        if css.to_rgba8().map(|byte| f32::from(byte) / 255.0) == channels {
            write!(out, "\"{}\"", css.to_css_hex())
        } else {
            write!(out, "\"color(srgb {r} {g} {b} / {a})\"")
        }
    }

    fn string(text: &str, reader: &mut Reader) -> Option<Self> {
        match csscolorparser::parse(text) {
            Ok(css) => Some(css.clamp().to_array().into()).filter(|color: &Self| color.to_vec().is_finite()),
            Err(_) if text.starts_with('#') || text.contains('(') => None,
            Err(_) => {
                let names = csscolorparser::NAMED_COLORS.keys().map(|name| name.as_str());
                reader.refuse(Error::unknown("colour", text, names.chain(["transparent"])))
            }
        }
    }
}

impl Syntax for Uniform {
    type Value = Self;

    fn expected() -> String {
        "a finite number, two to four of them in brackets, or a colour".to_owned()
    }

    fn write(value: &Self, out: &mut Writer) -> fmt::Result {
        match value {
            Self::Number(number) => Number::write(number, out),
            Self::Vec2(parts) => write_parts::<Number>(parts.as_ref(), out),
            Self::Vec3(parts) => write_parts::<Number>(parts.as_ref(), out),
            Self::Vec4(parts) => write_parts::<Number>(parts.as_ref(), out),
            Self::Color(color) => Color::write(color, out),
        }
    }

    fn boolean(value: bool) -> Option<Self> {
        Some(value.into())
    }

    fn number(number: f64) -> Option<Self> {
        Number::number(number).map(Self::Number)
    }

    fn string(text: &str, reader: &mut Reader) -> Option<Self> {
        Color::string(text, reader).map(Self::Color)
    }

    fn items(items: &mut dyn Items, reader: &mut Reader) -> Outcome<Self> {
        Ok(parts::<Number>(items, reader)?.and_then(|(parts, count)| match count {
            2 => Some(Vec2::from_slice(&parts).into()),
            3 => Some(Vec3::from_slice(&parts).into()),
            4 => Some(Vec4::from(parts).into()),
            _ => reader.mismatch::<Self>(numbers_found(count)),
        }))
    }
}
