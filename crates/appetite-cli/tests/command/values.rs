//! Named values, as the commands take and show them.

use crate::{Folder, assert_has};

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write(
        "miner.toml",
        "inputs.stance.values = ['flee', 'hold', 'work']
         targets.ore.fields.type.values = ['tin', 'gold']
         actions.idle.weight = 0.1
         actions.hide = { when = 'stance.flee', weight = 0.5 }
         actions.mine = { target = 'ore', when = 'stance.work and target.type.gold' }
         expect = [{ never = 'mine' }]",
    );
    folder
}

#[test]
fn they_are_given_and_shown_by_name() {
    let folder = folder();
    let flags = "--set stance=work --target ore:1,distance=0,type=gold";
    assert_has(&folder.run("test miner.toml", 1).out, flags);
    assert_has(
        &folder.run("test miner.toml --json", 1).out,
        r#"{"stance":"work"}"#,
    );
    assert_eq!(
        folder.json(&format!("decide miner.toml {flags}"))["choice"]["action"],
        "mine"
    );

    let why_not = "why-not miner.toml mine --target ore:1,type=gold";
    let shown = folder.run(why_not, 0).out;
    for part in ["stance is flee", "flee  →", "stance=flee"] {
        assert_has(&shown, part);
    }
    assert_eq!(folder.json(why_not)["flips"][0]["value"], "work");
}

#[test]
fn a_run_prints_them_by_name() {
    let folder = folder();
    folder.run("new --for miner.toml", 0);
    assert_has(&folder.read("scenario.toml"), r#"["flee", "hold", "work"]"#);
    let out = folder.run("run scenario.toml", 0).out;
    let mut rows = out.lines().map(|it| Vec::from_iter(it.split_whitespace()));
    assert!(
        rows.any(|it| it.starts_with(&["stance", "flee", "work"])),
        "{out}"
    );
}

#[test]
fn a_misspelled_one_is_refused() {
    let refusal = |flags, status| {
        folder()
            .run(&format!("decide miner.toml {flags}"), status)
            .errors
    };
    assert_has(&refusal("--set stance=wrok", 1), "did you mean `work`");
    assert_has(&refusal("--set stanse=work", 1), "did you mean `stance`");
}

#[test]
fn bench_draws_each_as_often() {
    let histogram = &folder().json("bench miner.toml --agents 3000")["histogram"];
    let hiding = histogram[1].as_u64().unwrap();
    assert!((900..1100).contains(&hiding), "{histogram}");
}
