//! A color for each action.

use appetite::internals::mix;
use appetite::{ActionInfo, Meta};

/// Red, green and blue.
pub(super) type Color = [u8; 3];

pub(super) const NOTHING: Color = rgb(0xe4e6ea);

/// Okabe and Ito's seven colors, and then 25 that were searched for to lie far from all the others,
/// for color-blind readers too. The most distinct come first, and all show on white and on black.
pub(super) const PALETTE: [u32; 32] = [
    0x009e73, 0x0072b2, 0xe69f00, 0xd55e00, 0x56b4e9, 0xcc79a7, 0xf0e442, 0xaa2a00, 0xbb6eff,
    0x995580, 0xf6b2bb, 0x4c664c, 0x8055f6, 0x991177, 0xbb33b2, 0x8888d4, 0x80ff88, 0x90bb66,
    0x3c44dd, 0x00ddd4, 0x8808b2, 0xff80ff, 0xc42a5e, 0x006608, 0x664490, 0xb2d400, 0xbba2b2,
    0x808844, 0xa2d4ff, 0xd4c488, 0xb2eebb, 0xff4477,
];

/// The red, green and blue of an action's `meta.color`, if it has one that is a color.
pub fn action_color(action: ActionInfo) -> Option<[u8; 3]> {
    own(action.meta())?.ok()
}

/// The red, green and blue of the action at this place, if it has no `meta.color`. The first 32 can be told
/// apart, and later ones are arbitrary.
///
/// In Oklab, where black and white are 100 apart and about 2 can just be seen, the nearest two of
/// the 32 are 10.1 apart. Under Machado, Oliveira and Fernandes's model of color blindness, they
/// are at least 5.4 apart. The test `usual_colors` prints these figures.
pub fn usual_color(place: usize) -> [u8; 3] {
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
    use super::*;
    use color::{LinearSrgb, Oklab, OpaqueColor, Srgb};

    type Vision = [[f32; 3]; 3];

    const FULL: Vision = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
    // Machado, Oliveira and Fernandes's model of color blindness, at its full severity.
    const NO_RED: Vision = [
        [0.152, 1.053, -0.205],
        [0.115, 0.786, 0.099],
        [-0.004, -0.048, 1.052],
    ];
    const NO_GREEN: Vision = [
        [0.367, 0.861, -0.228],
        [0.280, 0.673, 0.047],
        [-0.012, 0.043, 0.969],
    ];
    const NO_BLUE: Vision = [
        [1.256, -0.077, -0.179],
        [-0.078, 0.931, 0.148],
        [0.005, 0.691, 0.304],
    ];

    /// In Oklab, where black and white are 100 apart, and 2 can just be seen.
    fn least_distance(colors: &[Color], vision: Vision) -> f32 {
        let seen = |[red, green, blue]: Color| {
            let light = OpaqueColor::<Srgb>::from_rgb8(red, green, blue).convert::<LinearSrgb>();
            let mixed = |row: [f32; 3]| (0..3).map(|it| row[it] * light.components[it]).sum();
            let light = vision.map(|row| f32::clamp(mixed(row), 0.0, 1.0));
            OpaqueColor::<LinearSrgb>::new(light).convert::<Oklab>()
        };
        let colors = Vec::from_iter(colors.iter().copied().map(seen));
        let pairs = (0..colors.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let distances = pairs.map(|(a, b)| 100.0 * colors[a].difference(colors[b]));
        distances.fold(f32::INFINITY, f32::min)
    }

    #[test]
    fn the_usual_colors_can_be_told_apart_by_color_blind_readers_too() {
        // The last is the gray of a map where nothing is chosen.
        let colors = Vec::from_iter((0..32).map(usual_color).chain([NOTHING]));
        for (count, for_most, for_color_blind) in [(10, 13.0, 7.0), (32, 10.0, 5.0), (33, 9.0, 5.0)]
        {
            let visions = [FULL, NO_RED, NO_GREEN, NO_BLUE];
            let distances = visions.map(|it| least_distance(&colors[..count], it));
            println!("{count} colors: {distances:.1?}");
            assert!(distances[0] > for_most);
            assert!(distances.iter().all(|&it| it > for_color_blind));
        }
    }

    #[test]
    fn a_name_is_read_in_either_spelling_and_any_case() {
        assert_eq!(parse("dimgray"), Some([0x69; 3]));
        assert_eq!(parse("DimGrey"), Some([0x69; 3]));
        assert_eq!(parse("transparent"), None);
    }
}
