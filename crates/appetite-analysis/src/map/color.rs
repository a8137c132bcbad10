//! A color for each action.

use appetite::internals::mix;
use appetite::{ActionInfo, Meta};

/// Red, green and blue.
pub(super) type Color = [u8; 3];

pub(super) const NOTHING: Color = rgb(0xe4e6ea);

/// Okabe and Ito's colors, then three of Paul Tol's. Both sets are made for color-blind readers.
pub(super) const PALETTE: [u32; 10] = [
    0x009e73, 0x0072b2, 0xe69f00, 0xd55e00, 0x56b4e9, 0xcc79a7, 0xf0e442, 0x332288, 0x882255,
    0x999933,
];

/// The red, green and blue of an action's `meta.color`, if it has one that is a color.
pub fn action_color(action: ActionInfo) -> Option<[u8; 3]> {
    own(action.meta())?.ok()
}

/// Past the palette's end, colors are arbitrary.
pub(super) fn usual(place: usize) -> Color {
    let arbitrary = mix(place as u64) as u32;
    rgb(PALETTE.get(place).copied().unwrap_or(arbitrary))
}

/// An action's `meta.color` if it has one, or `Err` if that is no color.
pub(super) fn own(meta: Option<&Meta>) -> Option<Result<Color, ()>> {
    let color = meta?.get("color")?;
    Some(color.as_str().and_then(parse).ok_or(()))
}

/// `#rgb`, `#rrggbb`, or a name that CSS has, so that a brain looks the same here as in a report.
fn parse(text: &str) -> Option<Color> {
    let is_plain = match text.strip_prefix('#') {
        Some(digits) => {
            matches!(digits.len(), 3 | 6) && digits.bytes().all(|it| it.is_ascii_hexdigit())
        }
        None => text.bytes().all(|it| it.is_ascii_alphabetic()),
    };
    // CSS has both spellings, and the crate only one.
    let text = text.to_ascii_lowercase().replace("grey", "gray");
    let color = color::parse_color(&text).ok().filter(|_| is_plain)?;
    let color = color.to_alpha_color::<color::Srgb>().to_rgba8();
    (color.a == 255).then_some([color.r, color.g, color.b])
}

const fn rgb(color: u32) -> Color {
    let [_, red, green, blue] = color.to_be_bytes();
    [red, green, blue]
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn a_name_is_read_in_either_spelling_and_any_case() {
        assert_eq!(parse("dimgray"), Some([0x69; 3]));
        assert_eq!(parse("DimGrey"), Some([0x69; 3]));
        assert_eq!(parse("transparent"), None);
    }
}
