use crate::session::Session;
use crate::source::Source;
use crate::workspace::{Path, Workspace, child, path};
use appetite::internals::{Value, Written};
use appetite_sandbox::{Demo, Setup};
use std::time::Duration;

/// The first file is the edited brain.
fn renamed(files: &[(&str, String)], at: &str, name: &str) -> Result<Vec<String>, String> {
    let mut workspace = Workspace::default();
    let documents = Vec::from_iter(
        files
            .iter()
            .map(|(name, text)| workspace.open_built_in(name, text)),
    );
    let draft = workspace.list(documents[0]);
    assert_eq!(workspace.drafts[draft].errors, []);
    let plan = workspace.plan_rename(draft, &path(&Vec::from_iter(at.split('.'))), name)?;
    workspace.apply_rename(plan);
    let texts = documents
        .iter()
        .map(|&it| workspace.documents[it].text.clone().unwrap());
    Ok(texts.collect())
}

/// Each `@` stands for the name that must change. Wherever the old name is spelled out, it must stay.
#[track_caller]
fn check(at: &str, files: &[(&str, &str)]) {
    let with = |word| {
        Vec::from_iter(
            files
                .iter()
                .map(|(name, text)| (*name, text.replace('@', word))),
        )
    };
    let wanted = Vec::from_iter(with("fresh").into_iter().map(|(_, text)| text));
    assert_eq!(
        renamed(&with(at.rsplit('.').next().unwrap()), at, "fresh"),
        Ok(wanted)
    );
}

#[test]
fn an_input_is_followed_into_labels_expressions_and_expectations() {
    let brain = r#"# health is all
inputs.@ = [0, 100]   # of health
inputs.health_2 = [0, 1]
curves.health = { power = 2 }
targets.ally.fields.health = [0, 100]
[actions.health]
target = "ally"
consider.@ = "health"
consider.other = { input = 'health (@) + target . health + health_2 + 1.e1' }
when = """
@<30 and
  not(@ > 2*@)"""
until = "\t@ > 90"
steps = ["health", { name = "b", seconds = "@ / 10", meta.when = "health" }]
[actions.rest.consider.health]
input = "@"
[[expect]]
name = "health"
where = "@ > 1"
choose = "health"
[expect.given]
@ = 5
ally.health = 5
"#;
    check("inputs.health", &[("a.toml", brain)]);
}

#[test]
fn an_action_is_followed_into_every_header_and_dotted_key() {
    let brain = "inputs.eat = [0, 1]
targets.pal.agents = true
actions.ask = { target = 'pal', partner = '@', steps = ['eat'] }
[actions.@]
target = 'pal'
[actions.@.consider]
eat = 'rising'
[[actions . @ . steps]]
name = 'eat'
[[expect]]
running = 'ask'
choose = ['ask', '@']
[[expect]]
given.eat = 0
never = '@'
";
    check("actions.eat", &[("a.toml", brain)]);
}

#[test]
fn names_are_followed_into_named_targets_shares_and_the_past() {
    let brain = "targets.ally.fields.hp = [0, 9]
actions.heal = { target = 'ally', cooldown = 5 }
[[expect]]
given.ally = { near = { hp = 5 }, far.hp = 1 }
since.heal = [6, 9]
choose = 'heal:far'
sometimes = { \"heal:far\" = 0.5 }
";
    for at in ["actions.heal", "targets.ally", "targets.ally.fields.hp"] {
        check(
            at,
            &[(
                "a.toml",
                &brain.replace(at.rsplit('.').next().unwrap(), "@"),
            )],
        );
    }
}

#[test]
fn a_field_is_followed_only_where_its_own_kind_is_meant() {
    let brain = "inputs.most = { over = 'log', max = 'target.@' }
inputs.size = [0, 1]
targets.log = { fields.@ = [0, 1], sight = { range = 9, when = 'target.@' } }
targets.rock.fields = { size = [0, 1], near = { over = 'log', sum = 'target.@' } }
actions.haul = { target = 'log', when = 'target.@ > size' }
actions.build.target = 'rock'
actions.build.when = 'target.size'
actions.build.needs.beam = { kind = 'log', when = 'beam.@ > target.size' }
expect = [{ given = { log.@ = 1, rock.size = 1, size = 1 }, never = 'haul' }]
";
    check("targets.log.fields.size", &[("a.toml", brain)]);
}

#[test]
fn a_kind_takes_along_the_needs_that_go_by_its_name() {
    let brain = "targets.@.fields.size = [0, 1]
inputs.near = { over = '@' }
actions.haul.target = '@'
actions.build = { needs.@.when = '@.size', steps = [{ name = 'log', to = '@' }] }
actions.burn.needs.log = { kind = '@', when = 'log.size' }
expect = [{ given.@ = false, never = 'haul' }]
";
    check("targets.log", &[("a.toml", brain)]);
}

#[test]
fn constants_curves_groups_and_named_values_are_followed() {
    for (at, brain) in [
        (
            "constants.k",
            "constants.@ = 2\ncurves.k.formula = 'x * @'\nactions.k.weight = 'k(@)'",
        ),
        (
            "curves.c",
            "curves.@ = {}\ninputs.c = [0, 1]\nactions.a = { consider.c = '@', consider.d = { input = '@(c)', curve = '@' } }",
        ),
        (
            "groups.g",
            "groups.@ = true\ninputs.g = [0, 1]\nactions.a.groups = ['@']\nexpect = [{ given.@ = true, choose = 'a' }, { given.g = 1, choose = 'a' }]",
        ),
        (
            "inputs.mood.values.calm",
            "inputs.mood = { values = ['mad', '@'], default = '@' }\ninputs.calm = [0, 1]\nactions.calm.when = 'mood.@ and calm'\nexpect = [{ given.mood = ['@'], never = 'calm' }]",
        ),
    ] {
        check(at, &[("a.toml", brain)]);
    }
}

#[test]
fn layers_above_and_below_follow_but_a_brain_that_only_shares_a_library_does_not() {
    let files = [
        (
            "layer.toml",
            "include = 'base.toml'\nactions.a.consider.@ = false",
        ),
        (
            "base.toml",
            "include = 'curves.toml'\ninputs.@ = [0, 1]\nactions.a.consider.@ = 'soft'",
        ),
        (
            "sibling.toml",
            "include = 'base.toml'\nactions.a.consider.@ = { input = '1 - @' }",
        ),
        ("curves.toml", "curves.soft.power = 2"),
        (
            "stranger.toml",
            "include = 'curves.toml'\ninputs.fear = [0, 1]\nactions.a.weight = 'fear'",
        ),
    ];
    check("inputs.fear", &files);
}

#[test]
fn a_label_that_stood_for_its_input_or_kind_hands_that_over() {
    let brain = "inputs.fear = [0, 1]\ntargets.log = {}\n[actions.a]\nconsider.fear = 'rising'\nneeds.log = {}\n";
    for (at, old, new) in [
        (
            "actions.a.consider.fear",
            "fear = 'rising'",
            r#"fresh = { curve = "rising", input = "fear" }"#,
        ),
        (
            "actions.a.needs.log",
            "needs.log = {}",
            r#"needs.fresh = { kind = "log" }"#,
        ),
    ] {
        let texts = renamed(&[("a.toml", brain.into())], at, "fresh");
        assert_eq!(texts, Ok(vec![brain.replace(old, new)]));
    }
}

#[test]
fn a_name_is_quoted_as_it_needs() {
    let brain = "[actions.a]\n[[expect]]\nchoose = 'a'\n";
    let texts = renamed(&[("a.toml", brain.into())], "actions.a", "it's \"on\"");
    let quoted = r#""it's \"on\"""#;
    assert_eq!(
        texts,
        Ok(vec![format!(
            "[actions.{quoted}]\n[[expect]]\nchoose = {quoted}\n"
        )])
    );
}

#[test]
fn a_name_that_would_change_the_meaning_is_refused() {
    let brain = "inputs = { a = [0, 1], b = [0, 1] }
constants.k = 2
curves.c.formula = 'x * k'
targets.t.within = 5
actions.go = { target = 't', when = 'c(a) < min(distance, 3)' }";
    for (at, name, refusal) in [
        (
            "inputs.a",
            "b",
            "`b` has a meaning already, in line 1 of a.toml",
        ),
        ("inputs.a", "distance", "in line 5"),
        ("curves.c", "min", "in line 5"),
        ("constants.k", "x", "in line 3"),
        ("inputs.a", "two words", "letters, digits and _"),
        ("inputs.a", "not", "letters, digits and _"),
        ("inputs.a", "t", "That would be a mistake"),
        ("actions.go", "a/b", "That would be a mistake"),
    ] {
        let said = renamed(&[("a.toml", brain.into())], at, name).unwrap_err();
        assert!(said.contains(refusal), "{name}: {said}");
    }
}

/// The path of everything in a brain that can be renamed.
fn declarations(written: &Written) -> Vec<Path> {
    let below = |at: Path| match written.get(&at) {
        Some(Value::Table(table)) => table.0.iter().map(|it| child(&at, &it.key)).collect(),
        Some(Value::List(names)) => names
            .iter()
            .filter_map(|it| Some(child(&at, it.value.as_text()?)))
            .collect(),
        _ => Vec::new(),
    };
    let sections = [
        "inputs",
        "constants",
        "curves",
        "groups",
        "targets",
        "actions",
    ];
    let mut all = Vec::from_iter(sections.into_iter().flat_map(|it| below(path(&[it]))));
    for key in ["fields", "values", "needs", "consider"] {
        all.extend(all.clone().iter().flat_map(|at| below(child(at, key))));
    }
    // The inner names go first, since a rename outdates the paths below it.
    all.reverse();
    all
}

#[test]
fn each_demo_scenario_runs_as_before_with_every_name_changed() {
    for demo in Demo::ALL
        .into_iter()
        .filter(|it| it.files()[0].0 == "scenario.toml")
    {
        let mut session = Session::default();
        session.open(Source::Demo(demo));
        let run = |session: &mut Session| {
            let scenario = session
                .edited_scenario()
                .unwrap()
                .unwrap_or_else(|it| panic!("{it}"));
            let mut simulation = scenario
                .start(&Setup {
                    agents: Some(12),
                    ..Setup::seeded(1)
                })
                .unwrap();
            simulation.run_until(Duration::from_secs(40)).unwrap();
            let report = simulation.report();
            let shares = report.actions.iter().map(|it| it.share);
            Vec::from_iter(shares.chain(report.facts.iter().map(|it| it.value)))
        };
        let before = run(&mut session);
        let draft = session.draft.unwrap();
        let workspace = &mut session.workspace;
        let paths = declarations(workspace.drafts[draft].written.as_ref().unwrap());
        for (count, at) in paths.iter().enumerate() {
            // A name that was tied to an earlier one has changed with it.
            if declarations(workspace.drafts[draft].written.as_ref().unwrap()).contains(at) {
                let plan = workspace.plan_rename(draft, at, &format!("fresh_{count}"));
                workspace.apply_rename(plan.unwrap_or_else(|it| panic!("{at:?}: {it}")));
            }
        }
        let after = declarations(workspace.drafts[draft].written.as_ref().unwrap());
        assert!(
            after
                .iter()
                .all(|at| at[at.len() - 1].starts_with("fresh_")),
            "{after:?}"
        );
        assert_eq!(run(&mut session), before, "{}", demo.name());
    }
}
