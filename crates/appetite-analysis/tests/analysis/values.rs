//! Flags, whole numbers and named values, of which only those that can occur are tried.

use crate::brain;
use crate::proving::check as proves;
use appetite_analysis::{Case, check, diff, map, why_not};

const FIGHTER: &str = "
    inputs.stance.values = ['flee', 'hold', 'fight']
    inputs.potions = { range = [0, 5], whole = true }
    actions.idle.weight = 0.1
    actions.guard.when = 'stance.hold'
    actions.drink = { when = 'potions > 2.5 and stance.fight', weight = 2 }";

#[test]
fn a_proof_covers_no_value_in_between() {
    let text = "
        inputs = { lit = 'flag', day = { range = [-9, 99], whole = true } }
        actions.even.when = 'mod(day, 2) == 0 and lit == 1'
        actions.odd.when = 'mod(day, 2) == 1 and lit == 1'
        actions.dark.when = 'lit == 0'";
    proves(text, "choose = ['even', 'odd', 'dark']", "proved");
    proves(
        FIGHTER,
        "never = 'drink'",
        "drink with --set stance=fight --set potions=3",
    );
}

#[test]
fn a_name_that_is_not_given_is_left_out() {
    proves(
        FIGHTER,
        "given.stance = ['flee', 'fight']\nnever = 'guard'",
        "proved",
    );
    let text = "targets.ore.fields.type.values = ['tin', 'gold', 'iron']
                actions.mine = { target = 'ore', when = 'target.type.gold' }";
    proves(
        text,
        "given.ore.type = ['tin', 'iron']\nchoose = []",
        "proved",
    );
    proves(
        text,
        "given.ore.type = ['tin', 'gold']\nchoose = []",
        "mine with --target ore:1,distance=0,type=gold",
    );
}

#[test]
fn a_clause_that_no_whole_number_meets_is_constant() {
    assert_eq!(check(&brain(FIGHTER)).warnings, []);
    let between = FIGHTER.replace("'stance.hold'", "'stance.hold or potions == 2.5'");
    assert_eq!(
        check(&brain(&between)).warnings[0].mistake.code(),
        "constant-condition"
    );
}

#[test]
fn a_flip_is_to_a_value_that_can_occur() {
    let flip = |stance, potions| {
        let mut case = Case::default();
        case.inputs
            .extend([("stance".into(), stance), ("potions".into(), potions)]);
        let flip = why_not(&brain(FIGHTER), "drink", &case)
            .unwrap()
            .flips
            .remove(0);
        (flip.name, flip.value, flip.rounded)
    };
    assert_eq!(flip(2.0, 0.5), ("potions".into(), 3.0, 3.0));
    assert_eq!(flip(0.0, 4.0), ("stance".into(), 2.0, 2.0));
}

#[test]
fn a_map_gives_each_value_an_equal_stretch() {
    let map = map(
        &brain(FIGHTER),
        ["stance", "potions"],
        &Case::default(),
        [12, 12],
    )
    .unwrap();
    let shares = Vec::from_iter(map.winners.iter().map(|it| (it.name(), it.share * 6.0)));
    assert_eq!(shares, [("idle", 3.0), ("guard", 2.0), ("drink", 1.0)]);
    assert_eq!(map.x.ticks()[1], (0.5, "hold".into()));
    assert_eq!(map.y.ticks()[1], (0.25, "1".into()));
}

#[test]
fn a_diff_goes_by_names() {
    let old = brain(FIGHTER);
    let reordered = FIGHTER.replace("'hold', 'fight'", "'fight', 'hold'");
    let same = diff(&old, &brain(&reordered), 0);
    assert_eq!((same.changes, same.edits), (vec![], vec![]));

    let longer = diff(
        &old,
        &brain(&FIGHTER.replace("'flee',", "'flee', 'aid',")),
        0,
    );
    let keys = Vec::from_iter(longer.edits.iter().map(|edit| &edit.key));
    assert_eq!(longer.changes, []);
    assert_eq!(keys, ["inputs.stance.values"]);

    // Each index is as it was, and yet the meaning is not.
    let swapped = diff(
        &old,
        &brain(&reordered.replace("stance.hold", "stance.fight")),
        0,
    );
    assert!(
        (swapped.changed - 0.5).abs() < swapped.margin(),
        "{swapped:?}"
    );
    assert_eq!(swapped.edits[0].key, "actions.guard.when");
    let example = swapped.changes[0].example.as_ref().unwrap();
    assert_eq!(
        [example.old.flags(), example.new.flags()],
        [["--set", "stance=hold"]; 2]
    );
}

#[test]
fn the_advice_for_an_unused_named_input_can_be_followed() {
    let text = "inputs.stance.values = ['calm', 'fight']\nactions.idle = {}\n";
    let warnings = check(&brain(text)).warnings;
    let advice = warnings[0].mistake.help().split('`').nth(1).unwrap();
    let mended = brain(&format!("{text}actions.rest = {{ weight = 2, {advice} }}"));
    assert!(check(&mended).warnings.is_empty());
}
