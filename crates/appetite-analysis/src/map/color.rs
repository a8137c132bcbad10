//! A color for each action.

use appetite::internals::{Action, mix};

/// Red, green and blue.
pub(super) type Color = [u8; 3];

pub(super) const NOTHING: Color = rgb(0xe4e6ea);

/// Okabe and Ito's colors, then three of Paul Tol's. Both sets are made for color-blind readers.
pub(super) const PALETTE: [u32; 10] = [
    0x009e73, 0x0072b2, 0xe69f00, 0xd55e00, 0x56b4e9, 0xcc79a7, 0xf0e442, 0x332288, 0x882255,
    0x999933,
];

/// With their values in CSS.
const NAMED: [(&str, u32); 14] = [
    ("black", 0x000000),
    ("blue", 0x0000ff),
    ("brown", 0xa52a2a),
    ("cyan", 0x00ffff),
    ("gray", 0x808080),
    ("green", 0x008000),
    ("grey", 0x808080),
    ("magenta", 0xff00ff),
    ("orange", 0xffa500),
    ("pink", 0xffc0cb),
    ("purple", 0x800080),
    ("red", 0xff0000),
    ("white", 0xffffff),
    ("yellow", 0xffff00),
];

/// Past the palette's end, colors are arbitrary.
pub(super) fn usual(place: usize) -> Color {
    let arbitrary = mix(place as u64) as u32;
    rgb(PALETTE.get(place).copied().unwrap_or(arbitrary))
}

/// An action's `meta.color` if it has one, or `Err` if that is no color.
pub(super) fn own(action: &Action) -> Option<Result<Color, ()>> {
    let color = action.meta.as_ref()?.get("color")?;
    Some(color.as_str().and_then(parse).ok_or(()))
}

fn parse(text: &str) -> Option<Color> {
    let Some(digits) = text.strip_prefix('#') else {
        let named = NAMED
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(text));
        return named.map(|&(_, color)| rgb(color));
    };
    let digits = digits.chars().map(|digit| Some(digit.to_digit(16)? as u8));
    match digits.collect::<Option<Vec<_>>>()?[..] {
        [red, green, blue] => Some([red, green, blue].map(|digit| digit * 17)),
        [a, b, c, d, e, f] => Some([a * 16 + b, c * 16 + d, e * 16 + f]),
        _ => None,
    }
}

const fn rgb(color: u32) -> Color {
    let [_, red, green, blue] = color.to_be_bytes();
    [red, green, blue]
}
