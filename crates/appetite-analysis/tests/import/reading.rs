//! Finding and naming the curves of each engine's files.

use crate::{GUARD, UNITY_HEADER, WOLF, check, codes, godot, imported, unity};
use appetite_analysis::import;

/// An asset with an empty curve in each field.
fn fields(names: &[&str]) -> String {
    let field = |name| format!("  {name}:\n    m_Curve: []\n    m_PreInfinity: 2\n");
    UNITY_HEADER.to_owned() + &String::from_iter(names.iter().map(field))
}

#[test]
fn a_godot_scene_gives_its_curves_in_order() {
    let import = imported(GUARD);
    assert_eq!(import.curves, ["nearness", "alarm_curve", "idle_urge"]);
    assert_eq!(import.warnings, []);
    check(&import, 0, [(0.0, 1.0), (30.0, 0.25), (60.0, 0.0)]);
    check(
        &import,
        1,
        [(0.1, 0.2), (0.2999, 0.6), (0.3, 0.9), (1.0, 0.9)],
    );
    check(&import, 2, [(0.0, 0.25), (1.0, 0.25)]);
}

#[test]
fn a_unity_prefab_gives_its_curves_in_order() {
    let import = imported(WOLF);
    assert_eq!(import.curves, ["grey_wolf", "needs_müde_狼", "bite_urge"]);
    assert_eq!(import.warnings, []);
    check(&import, 0, [(0.0, 0.0), (4.0, 0.25), (7.0, 1.0)]);
    check(&import, 1, [(0.5, 0.0)]);
    check(&import, 2, [(0.0, 0.25), (2.9999, 0.25), (3.0, 0.75)]);
}

#[test]
fn a_clip_gives_a_curve_for_each_axis() {
    let import = imported(
        "--- !u!74 &1
AnimationClip:
  m_Name: Open
  m_PositionCurves:
  - curve:
      m_Curve:
      - time: 0
        value: {x: 0, y: 1}
        inSlope: {x: 0, y: 0}
        outSlope: {x: 0.5,
          y: Infinity}
      - time: 2
        value: {x: 1, y: 0}
        inSlope: {x: 0.5, y: 0}
        outSlope: {x: 0, y: 0}
      m_PreInfinity: 2
    path: Chest/Lid
  m_FloatCurves:
  - curve:
      m_Curve:
        []
      m_PreInfinity: 2
    attribute: m_Color.a
    path: Chest/Lid
  - curve:
      m_Curve: []
      m_PreInfinity: 2
    attribute: m_Color.a
    path: ",
    );
    let names = [
        "position_curves_x",
        "position_curves_y",
        "lid_color_a",
        "open_color_a",
    ];
    assert_eq!(import.curves, names);
    check(&import, 0, [(0.5, 0.25)]);
    check(&import, 1, [(1.9, 1.0), (2.0, 0.0)]);
}

#[test]
fn names_are_legal_and_different_and_hide_nothing() {
    let cases = [
        ("target", "target_curve"),
        ("Rising", "rising_curve"),
        ("m_Max", "max_curve"),
        ("_2ndWind", "curve_2nd_wind"),
        ("Particles2D", "particles_2d"),
        ("CPUParticles3DScale", "cpu_particles_3d_scale"),
        ("Sprite2D2", "sprite_2d_2"),
        ("blend_1D", "blend_1d"),
        ("Wave2Damage", "wave2_damage"),
        ("Vector3Length", "vector3_length"),
        ("fear", "fear"),
        ("Fear", "fear_3"),
        ("fear_2", "fear_2"),
        ("a\u{1b}[2J\"½\u{202e}b", "a_2j_b"),
        ("curve", "some_file"),
    ];
    let import = imported(&fields(&cases.map(|case| case.0)));
    assert_eq!(import.curves, cases.map(|case| case.1));
    check(&import, 0, [(0.0, 0.0)]);
}

#[test]
fn part_of_a_name_picks_from_more_curves_than_a_brain_holds() {
    let text = fields(&[&["smoke"; 1024][..], &["FearOfFire"]].concat());
    let only = |part| import("", text.as_bytes(), part);
    assert!(only("").unwrap_err().message.contains("1025 curves"));
    assert!(
        only("joy")
            .unwrap_err()
            .message
            .contains("no curve has `joy`")
    );
    assert_eq!(only("OfFire").unwrap().curves, ["fear_of_fire"]);
    check(&only("smoke").unwrap(), 1023, [(0.0, 0.0)]);
}

#[test]
fn what_a_brain_will_do_differently_is_warned_of() {
    let line = unity([[0.0; 5], [1.0, 1.0, 0.0, 0.0, 0.0]]);
    let change = "  - propertyPath: fear.m_Curve.Array.data[0].time\n";
    let outside = "[ext_resource type=\"Curve\" path=\"res://fear.tres\" id=\"1\"]";
    for (text, wanted) in [
        (godot([[0.0, 1.0002, 0.0, 0.0]]), &[][..]),
        (godot([[0.0, -0.5, 0.0, 0.0]]), &["clamped"]),
        (godot([[0.0, 1.0, 0.0, 1.0], [1.0; 4]]), &["clamped"]),
        (
            line.replace("PostInfinity: 2", "PostInfinity: 1"),
            &["repeats"],
        ),
        (
            line.split("    m_Pre").next().unwrap().into(),
            &["cut-short"],
        ),
        (
            format!("{line}  changes:\n{change}{change}"),
            &["elsewhere"],
        ),
        (format!("{GUARD}{outside}"), &["elsewhere"]),
    ] {
        assert_eq!(codes(&imported(&text)), wanted, "{text}");
    }
}

#[test]
fn the_encodings_of_brains_are_read() {
    for text in [GUARD, WOLF] {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16 = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
        let old_mac = text.replace('\n', "\r");
        for bytes in [windows.as_bytes(), &utf16, old_mac.as_bytes()] {
            assert_eq!(import("", bytes, "").unwrap(), imported(text));
        }
    }
}
