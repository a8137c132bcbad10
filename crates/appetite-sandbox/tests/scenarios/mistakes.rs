//! What a designer is told when a scenario is wrong.

use crate::{load, run_until};
use appetite::BrainError;
use appetite_sandbox::{Scenario, Setup};

const BRAIN: &str = "
    inputs = { hunger = [0, 100], threat = [0, 1], hour = { shared = true } }
    targets.food.fields = { quality = [0, 5], danger = [0, 1] }
    actions.eat = { target = 'food', steps = ['walk', 'chew'] }
    actions.idle = {}
";

const SOUND: &str = "format = 1
map = [20, 20]
agents.cow = { brain = 'brain.toml', count = 2 }
inputs.hunger = { start = [0, 50], per_second = 1 }
places.food = { at = [1, 2], fields.quality = 3 }
hazards.wolf = { reach = 8, input = 'threat', field = 'danger' }
steps.walk = { walk = 3 }
steps.chew = { seconds = 2, per_second.hunger = -9 }
steps.idle = {}
counters.meals = { step = 'chew', input = 'hunger' }
";

fn refusal(scenario: &str, brain: &str) -> BrainError {
    let other = "name = 'brain'\nactions.idle = {}";
    let files = [
        ("farm.toml", scenario),
        ("brain.toml", brain),
        ("other.toml", other),
        (
            "grid.toml",
            "targets.food = { grid = 2, within = 9 }\nactions.idle = {}",
        ),
    ];
    load(&files).expect_err(scenario)
}

#[test]
fn one_slip_gets_one_message_on_its_line() {
    #[rustfmt::skip]
    let slips = [
        ("format = 1", "format = 2\nweather = 1", "newer-format", 1, "upgrade"),
        ("format = 1", "tick = 0", "bad-value", 1, "from 0.001"),
        ("format = 1", "noun = []", "bad-value", 1, "wolves"),
        ("map =", "mapp =", "unknown-key", 2, "`map`?"),
        ("[20, 20]", "[20, 0]", "bad-value", 2, "above 0"),
        ("agents.cow", "agent.cow", "unknown-key", 3, "`agents`?"),
        ("brain = 'brain.toml', ", "", "missing", 3, "add `brain ="),
        ("'brain.toml'", "'brian.toml'", "unreadable", 3, "`brain.toml`?"),
        ("count = 2", "count = 0", "missing", 3, "at least one agent"),
        ("count = 2", "count = 1e30", "limit", 3, "at most 1000000 agents"),
        ("count = 2", "count = 2.5", "bad-value", 3, "whole number"),
        ("count = 2", "inputs.hour.start = 0", "conflict", 3, "move it to `[inputs]`"),
        ("count = 2 }", "count = 2 }\nagents.ox.brain = 'other.toml'", "conflict", 4, "another brain"),
        ("count = 2 }", "count = 2 }\nagents.ox.brain = 'grid.toml'", "conflict", 4, "the grid of `food`"),
        ("inputs.hunger", "inputs.hungr", "unknown-name", 4, "`hunger`?"),
        ("inputs.hunger = { start = [0, 50],", "inputs.threat = {", "conflict", 4, "hazard `wolf`"),
        ("[0, 50]", "[50, 0]", "bad-value", 4, "write [0, 50]"),
        ("[0, 50]", "[0, 500]", "bad-value", 4, "from 0 to 100"),
        ("[0, 50]", "'5'", "wrong-type", 4, "without quotes"),
        ("per_second = 1", "drift = 1", "unknown-key", 4, "`per_second`?"),
        ("per_second = 1", "per_second = nan", "bad-value", 4, "finite"),
        ("places.food", "places.fod", "unknown-name", 5, "`food`?"),
        ("places.food", "#", "missing", 3, "add `[places.food]`"),
        ("[1, 2]", "[1, [2, 11]]", "bad-value", 5, "off the map"),
        ("[1, 2]", "[1, 2, 3]", "bad-value", 5, "an x and a y"),
        ("at = [1, 2]", "count = 10_001", "limit", 5, "10000 places"),
        ("at = [1, 2]", "reach = 2", "unknown-key", 5, "belongs in a hazard"),
        ("fields.quality", "fields.qualty", "unknown-name", 5, "`quality`?"),
        ("fields.quality", "fields.danger", "conflict", 5, "hazard `wolf`"),
        ("reach = 8, ", "", "missing", 6, "add `reach ="),
        ("'threat'", "'hour'", "conflict", 6, "is shared"),
        ("'danger'", "'dangr'", "unknown-name", 6, "`danger`?"),
        ("{ walk = 3 }", "{ walk = -3 }", "bad-value", 7, "above 0"),
        ("{ walk = 3 }", "{ wlak = 3 }", "unknown-key", 7, "`walk`?"),
        ("{ walk = 3 }", "{ walk = true }", "wrong-type", 7, "a speed"),
        ("{ walk = 3 }", "{}", "conflict", 7, "`chew` would never begin"),
        ("{ walk = 3 }", "{ walk = 3, flee = 3 }", "conflict", 7, "two steps"),
        ("{ walk = 3 }", "{ walk = 3, seconds = 3 }", "conflict", 7, "until it arrives"),
        ("seconds = 2", "seconds = -2", "bad-value", 8, "from 0"),
        ("seconds = 2", "on_finish.hunger = 2", "conflict", 8, "never finishes"),
        ("per_second.hunger", "per_second.Hunger", "unknown-name", 8, "case-sensitive"),
        ("steps.idle", "#", "missing", 3, "add `[steps.idle]`"),
        ("steps.idle", "steps.idel", "missing", 9, "`idle`?"),
        ("idle = {}", "idle = { walk = 1 }", "conflict", 9, "the action `idle` has none"),
        ("idle = {}", "idle = { scaled_by = 'quality' }", "conflict", 9, "goes to no place"),
        ("step = 'chew'", "step = 'chow'", "unknown-name", 10, "`chew`?"),
        ("step = 'chew'", "step = 'walk'", "conflict", 10, "never changes"),
        ("step = 'chew'", "step = chew", "syntax", 10, "in quotes"),
    ];
    check_slips(SOUND, BRAIN, &slips);
}

#[test]
fn one_slip_about_jobs_gets_one_message_on_its_line() {
    let brain = "
        targets = { crate.fields.weight = [0, 9], shelf.fields.stock = [0, 9], mate.agents = true }
        actions.chat = { target = 'mate', exit = 'wave', steps = [{ name = 'talk', seconds = 1 }] }
        [actions.haul]
        target = 'crate'
        needs.shelf = {}
        steps = ['look', 'fetch', { name = 'carry', to = 'shelf', detached = true }]
    ";
    let sound = "map = [20, 20]
        agents.ox.brain = 'brain.toml'
        places.crate = { respawn = [1, 2], blocked_until = 5 }
        places.shelf = { per_second.stock = -1 }
        steps.look = { seconds = 1 }
        steps.fetch = { walk = 1, picks_up = 'target' }
        steps.carry = { walk = 1, uses_up = ['target'], on_finish.shelf.stock = 1 }
        steps.wave = { seconds = 2 }
        orders.haul = { agents = 'ox', place = 'crate', times = 2, every = 9, queue = true }
        counters.stored = { step = 'carry', field = 'stock' }
        counters.talks = { step = 'talk', finished = true }
    ";
    #[rustfmt::skip]
    let slips = [
        ("respawn", "replenish", "unknown-key", 3, "`respawn`?"),
        ("[1, 2]", "-1", "bad-value", 3, "from 0"),
        ("until = 5", "until = true", "wrong-type", 3, "a number"),
        ("places.shelf", "#", "missing", 2, "add `[places.shelf]`"),
        ("per_second.stock", "per_second.stok", "unknown-name", 4, "`stock`?"),
        ("seconds = 1", "seconds = 1, uses_up = 'target'", "conflict", 5, "`fetch` `detached = true`"),
        ("up = 'target'", "up = 'crate'", "unknown-name", 6, "need `crate`"),
        ("up = 'target'", "up = true", "wrong-type", 6, "picks_up"),
        ("shelf.stock", "shelv.stock", "unknown-name", 7, "`shelf`?"),
        ("shelf.stock", "shelf.stok", "unknown-name", 7, "`stock`?"),
        ("shelf.stock", "target.stock", "conflict", 7, "no field `stock`"),
        ("steps.wave", "#", "missing", 2, "add `[steps.wave]`"),
        ("{ seconds = 2 }", "{}", "conflict", 8, "`chat` would never end"),
        ("seconds = 2", "seconds = 2, uses_up = 'shelf'", "conflict", 8, "`chat` has none"),
        ("seconds = 2", "seconds = 2, picks_up = 'target'", "conflict", 8, "has an agent there"),
        ("orders.haul", "orders.hall", "unknown-name", 9, "`haul`?"),
        ("'ox'", "'fox'", "unknown-name", 9, "unknown agent kind"),
        ("place = 'crate'", "place = 'crat'", "unknown-name", 9, "`crate`?"),
        ("place = 'crate'", "place = 'shelf'", "conflict", 9, "takes no target of the kind"),
        ("times = 2", "times = 257", "bad-value", 9, "at most 256"),
        ("every = 9", "every = 0", "bad-value", 9, "above 0"),
        ("field = 'stock'", "field = 'weight'", "conflict", 10, "never changes this field"),
        ("field = 'stock'", "field = 'stock', finished = true", "conflict", 10, "two counters"),
    ];
    check_slips(sound, brain, &slips);
}

#[test]
fn one_slip_about_senses_gets_one_message_on_its_line() {
    let brain = "
        inputs = { team = [0, 1], foes = { over = 'foe' }, mood.values = ['calm', 'wary'] }
        targets.foe = { agents = true, sight.range = 9, fields = { team = [0, 1], in_view.lazy = true } }
        targets.bang = { forget = 5, fields.loud = [0, 1] }
        targets.bed.fields.foes_near.over = 'foe'
        targets.spot = { grid = 2, within = 9, fields.hidden.lazy = true }
        actions = { shout.target = 'foe', check.target = 'bang', hide.target = 'spot' }
    ";
    let sound = "map = [20, 20]
        agents.ox = { brain = 'brain.toml', kind = 'foe', shows = 'team', facing = [0, 1] }
        walls.fence = { x = [-5, 5], y = 3 }
        rays.in_view = 'line_of_sight'
        rays.hidden = { hidden_from = 'foe' }
        sounds.bang = { radius = 9, every = [1, 2], fields.loud = 1 }
        places.bed = { count = 2 }
        inputs.mood.start = 'wary'
        steps.shout = { tell = 9, on_start.mood = 'calm' }
        steps.check = { walk = 1, emit = { kind = 'foe', radius = 3, awareness = 0.5 } }
        steps.hide = { walk = 2 }
    ";
    #[rustfmt::skip]
    let slips = [
        ("kind = 'foe'", "kind = 'fo'", "unknown-name", 2, "`foe`?"),
        ("kind = 'foe'", "kind = 'bed'", "conflict", 2, "are not agents"),
        ("'team'", "'mood'", "unknown-name", 2, "no brain has the field `mood`"),
        ("'team'", "'foes'", "conflict", 2, "is a measure"),
        ("[0, 1]", "[0, 0]", "bad-value", 2, "points nowhere"),
        (", y = 3", "", "missing", 3, "add `y ="),
        ("[-5, 5]", "[-5, 11]", "bad-value", 3, "off the map"),
        ("'line_of_sight'", "true", "bad-value", 4, "line_of_sight"),
        ("rays.in_view", "rays.in_veiw", "unknown-name", 4, "`in_view`?"),
        ("rays.in_view", "rays.team", "conflict", 4, "`lazy = true`"),
        ("from = 'foe'", "from = 'spot'", "conflict", 5, "from a grid"),
        ("hidden_from", "hiden_from", "unknown-key", 5, "`hidden_from`?"),
        ("sounds.bang", "#", "missing", 2, "or `[sounds.bang]`"),
        ("sounds.bang", "sounds.bed", "conflict", 6, "nobody would hear"),
        ("radius = 9, ", "", "missing", 6, "add `radius ="),
        ("[1, 2]", "0", "bad-value", 6, "above 0"),
        ("fields.loud", "fields.lod", "unknown-name", 6, "`loud`?"),
        ("count = 2", "fields.foes_near = 1", "conflict", 7, "is a measure"),
        ("places.bed", "places.spot", "conflict", 2, "points of a grid"),
        ("inputs.mood.start = 'wary'", "inputs.foes.start = 1", "conflict", 8, "is a measure"),
        ("'wary'", "'wry'", "unknown-name", 8, "`wary`?"),
        ("on_start.mood = 'calm'", "on_start.foes = 1", "conflict", 9, "is a measure"),
        ("on_start.mood", "per_second.mood", "conflict", 9, "all at once"),
        ("kind = 'foe', radius", "radius", "missing", 10, "add `kind ="),
        ("0.5", "2", "bad-value", 10, "from 0 to 1"),
        ("walk = 2", "tell = 2", "conflict", 11, "tells of a memory"),
        ("walk = 2", "walk = 2, uses_up = 'target'", "conflict", 11, "a point of a grid"),
    ];
    check_slips(sound, brain, &slips);
}

/// Each slip is what to replace, with what, and the mistake's code, line and advice.
fn check_slips(sound: &str, brain: &str, slips: &[(&str, &str, &str, usize, &str)]) {
    for &(right, wrong, code, line, advice) in slips {
        let error = refusal(&sound.replacen(right, wrong, 1), brain);
        let [mistake] = error.mistakes() else {
            panic!("{wrong}: {error}");
        };
        assert_eq!(
            (mistake.code(), mistake.line()),
            (code, Some(line)),
            "{error}"
        );
        assert!(error.to_string().contains(advice), "{error}");
    }
}

#[test]
fn whatever_needs_a_map_says_so() {
    let error = refusal(&SOUND.replace("map =", "#"), BRAIN);
    let found = error
        .mistakes()
        .iter()
        .map(|it| (it.code(), it.line().unwrap()));
    assert!(
        found.eq([5, 6, 7].map(|line| ("unavailable", line))),
        "{error}"
    );
}

#[test]
fn the_mistakes_of_a_scenario_and_its_brains_come_at_once() {
    let twice = format!("{SOUND}agents.ox.brain = 'brain.toml'").replace("reach = 8", "reach = 0");
    let error = refusal(&twice, &BRAIN.replace("idle = {}", "idle.wieght = 2"));
    let [first, second] = error.mistakes() else {
        panic!("{error}");
    };
    assert!(first.file().ends_with("brain.toml") && first.line() == Some(5));
    assert!(second.file().ends_with("farm.toml"));
    assert_eq!((second.line(), second.column()), (Some(6), Some(26)));
}

#[test]
fn a_file_that_is_no_scenario_is_told_apart() {
    let said = |error: BrainError| {
        assert_eq!(error.mistakes().len(), 1, "{error}");
        error.to_string()
    };
    assert!(said(refusal(BRAIN, "")).contains("this is a brain, not a scenario"));
    assert!(said(refusal("", "")).contains("at least one agent"));
    assert!(said(refusal(&" ".repeat(5 << 20), "")).contains("a scenario may be at most 4 MiB"));
    assert!(said(Scenario::load("nowhere/none.toml").unwrap_err()).contains("a scenario file"));
}

#[test]
fn a_scenario_saved_on_windows_runs_the_same() {
    let run = |bytes: &[u8]| {
        let scenario = load(&[("farm.toml", bytes), ("brain.toml", BRAIN.as_bytes())]).unwrap();
        run_until(&mut scenario.start(&Setup::default()).unwrap(), 30.0)
    };
    let windows = format!("\u{feff}{SOUND}")
        .replace('\n', "\r\n")
        .replace("'brain", "'.\\brain");
    let wide = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(run(windows.as_bytes()), run(SOUND.as_bytes()));
    assert_eq!(run(&wide), run(SOUND.as_bytes()));
}

#[test]
fn a_blank_name_gives_way_to_the_files() {
    let scenario = format!("name = ' '\n{SOUND}");
    let scenario = load(&[("farm.toml", &*scenario), ("brain.toml", BRAIN)]).unwrap();
    let report = scenario.start(&Setup::seeded(1)).unwrap().report();
    assert_eq!(report.title.world, "farm");
}
